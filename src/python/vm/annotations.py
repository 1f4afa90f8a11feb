"""`typing` and `__future__`. An annotation does nothing, so its names need only be there."""

List = list
Tuple: type = tuple
Dict = dict
Set = set
FrozenSet = frozenset
Type = type
TYPE_CHECKING = False


class _Annotation:
    """Takes whatever an annotation may do to it."""

    def __getitem__(self, _: object) -> "_Annotation":
        return self

    __or__ = __ror__ = __getitem__

    def __call__(self, *_: object, **__: object) -> "_Annotation":
        return self


Any = Optional = Union = Literal = Final = ClassVar = Annotated = _Annotation()
Sequence = MutableSequence = Mapping = MutableMapping = Collection = _Annotation()
Iterable = Iterator = Generator = Callable = Hashable = SupportsFloat = _Annotation()
TypeVar = TypeAlias = Self = NoReturn = Never = _Annotation()

annotations = division = print_function = absolute_import = _Annotation()
unicode_literals = with_statement = generators = nested_scopes = _Annotation()
generator_stop = _Annotation()


def cast(_: object, value: object) -> object:
    return value


def NewType(_: str, base: object) -> object:
    return base
