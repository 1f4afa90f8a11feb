# CodeSkulptor's `simplegui`, over a program's own words and the few more that words.rs gives this module.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Point = Sequence[float]
    Handler = Callable[..., object]
    Word = Callable[..., Any]
    background: Word
    circle: Word
    control: Word
    draw_text: Word
    ems: Word
    events: Word
    line: Word
    polygon: Word
    polyline: Word
    rect: Word
    resize: Word
    sound: Word
    specks: Word
    sprite: Word
    stop: Word
    take_over: Word
    ProgramError: type[Exception]

__all__ = ["KEY_MAP", "create_frame", "create_timer", "load_image", "load_sound"]

KEY_MAP = {"space": 32, "left": 37, "up": 38, "right": 39, "down": 40, "enter": 13, "shift": 16}
for _name in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789":
    KEY_MAP[_name] = ord(_name.upper())

# What stands in for an image whose file's name holds the word, and that image's size.
_IMAGES = {
    "double_ship": (180, 90),
    "explosion": (3072, 128),
    "nebula": (800, 600),
    "debris": (640, 480),
    "splash": (400, 300),
    "asteroid": (90, 90),
    "shot": (10, 10),
}
_SOUNDS = {"soundtrack": "", "missile": "shot", "thrust": "thrust", "explosion": "explosion"}

_frames: "list[Frame]" = []
_timers: "list[Timer]" = []
_engines: "list[Sound]" = []


def _checked(handler: "Handler", *args: str) -> "Handler":
    """It is called with `args`. A mistake is told now, while the line that made it is known."""
    if not callable(handler):
        raise ProgramError("A handler is a function’s name, with no brackets after it. Check the order of the arguments too.")
    code, bound = getattr(handler, "__code__", None), hasattr(handler, "__self__")
    if code and not code.co_flags & 4:
        most = code.co_argcount - bound
        if not most - len(getattr(handler, "__defaults__", None) or ()) <= len(args) <= most:
            raise ProgramError(f"This handler has to start “def {code.co_name}({', '.join(args)}):”.")
    return handler


def _file(url: str) -> str:
    return url.split("?")[0].split("/")[-1]


class Image:
    def __init__(self, url: str) -> None:
        self._file = _file(url)
        self._kind = next((kind for kind in _IMAGES if kind in self._file.lower()), "")

    def get_width(self) -> int:
        return _IMAGES.get(self._kind, (100, 100))[0]

    def get_height(self) -> int:
        return _IMAGES.get(self._kind, (100, 100))[1]


class Sound:
    def __init__(self, url: str) -> None:
        self._name = next((name for word, name in _SOUNDS.items() if word in _file(url).lower()), "")
        self._volume = 1.0

    def play(self) -> None:
        if self._name == "thrust":
            self.pause()
            _engines.append(self)
        elif self._name and self._volume > 0:
            sound(self._name)

    def pause(self) -> None:
        if self in _engines:
            _engines.remove(self)

    rewind = pause

    def set_volume(self, volume: float) -> None:
        self._volume = volume


class Timer:
    def __init__(self, interval: float, handler: "Handler") -> None:
        self._handler = _checked(handler)
        # In sixtieths of a millisecond, of which a tick is a thousand.
        self._interval = 60 * max(interval, 1)
        self._waited = 0.0

    def start(self) -> None:
        if not self.is_running():
            self._waited = 0
            _timers.append(self)

    def stop(self) -> None:
        if self.is_running():
            _timers.remove(self)

    def is_running(self) -> bool:
        return self in _timers

    def get_interval(self) -> float:
        return self._interval / 60

    def _tick(self) -> None:
        self._waited += 1000
        while self._waited >= self._interval and self.is_running():
            self._waited -= self._interval
            self._handler()


class Control:
    def __init__(self, kind: str, label: str, handler: "Handler") -> None:
        self._kind, self._label, self._handler, self._typed = kind, str(label), handler, ""

    def get_text(self) -> str:
        return self._typed if self._kind == "input" else self._label

    def set_text(self, text: str) -> None:
        if self._kind == "input":
            self._typed = str(text)
        else:
            self._label = str(text)


class Canvas:
    def draw_text(self, text: str, point: "Point", font_size: float, font_color: str, font_face: str = "serif") -> None:
        # The point is on the baseline.
        draw_text(text, (point[0], point[1] - 0.35 * font_size), font_color, font_size, font_face)

    def draw_line(self, point1: "Point", point2: "Point", line_width: float, line_color: str) -> None:
        line(point1, point2, line_color, line_width)

    def draw_polyline(self, point_list: "Sequence[Point]", line_width: float, line_color: str) -> None:
        polyline(point_list, line_color, line_width)

    def draw_polygon(
        self, point_list: "Sequence[Point]", line_width: float, line_color: str, fill_color: "str | None" = None
    ) -> None:
        polygon(point_list, line_color, fill_color, line_width)

    def draw_circle(
        self, center_point: "Point", radius: float, line_width: float, line_color: str, fill_color: "str | None" = None
    ) -> None:
        circle(center_point, radius, line_color, fill_color, line_width)

    def draw_arc(
        self,
        center_point: "Point",
        radius: float,
        start_angle: float,
        end_angle: float,
        line_width: float,
        line_color: str,
        fill_color: "str | None" = None,
    ) -> None:
        import math

        sweep = (end_angle - start_angle) % math.tau or (math.tau if end_angle != start_angle else 0)
        angles = [start_angle + sweep * step / 32 for step in range(33)]
        points = [(center_point[0] + radius * math.cos(a), center_point[1] + radius * math.sin(a)) for a in angles]
        if fill_color:
            polygon(points, fill_color)
        polyline(points, line_color, line_width)

    def draw_point(self, point: "Point", color: str) -> None:
        rect(point, (1, 1), color)

    def draw_image(
        self,
        image: Image,
        center_source: "Point",
        width_height_source: "Point",
        center_dest: "Point",
        width_height_dest: "Point",
        rotation: float = 0,
    ) -> None:
        if not isinstance(image, Image):
            raise ProgramError("draw_image needs an image from simplegui.load_image.")
        kind, width, height = image._kind, width_height_dest[0], width_height_dest[1]
        if kind == "asteroid":
            sprite("rock", center_dest, rotation, width * 40 / 90)
        elif kind == "shot":
            sprite("shot", center_dest, 0, width * 0.3)
        elif kind == "double_ship":
            sprite("ship", center_dest, rotation, width * 0.35, "position", center_source[0] > 90)
        elif kind == "explosion":
            age = min(max(center_source[0] / 3072, 0), 1)
            sprite("explosion", center_dest, 0, width / 2 * age**0.5, f"rgba(255,170,60,{1 - age:.2f})")
        else:
            tile = [int(centre // (side or 1)) for centre, side in zip(center_source, width_height_source)]
            _draw_backdrop(image, tile, center_dest, width, height)


def _draw_backdrop(image: Image, tile: "list[int]", centre: "Point", width: float, height: float) -> None:
    corner, size = (centre[0] - width / 2, centre[1] - height / 2), (width, height)
    if image._kind == "nebula":
        rect(corner, size, "#0a1024")
        specks(corner, size, 1.4, "#93a4d6")
    elif image._kind == "debris":
        specks(corner, size, 3, "#7f8aa055")
    elif image._kind == "splash":
        rect(corner, size, "#7da2ff", "#101830e0", 2)
        _centred("Asteroids", (centre[0], centre[1] - 0.12 * height), 0.16 * height, "white")
        _centred("Click to start", (centre[0], centre[1] + 0.14 * height), 0.08 * height, "#7da2ff")
    else:
        rect(corner, size, "#9aa3b2", "#161b23d0", 1)
        name = f"tile {tile[0]}, {tile[1]}" if any(tile) else image._file[:24]
        _centred(name, centre, min(14, 0.9 * abs(width) / max(ems(name, "sans-serif"), 1)), "#9aa3b2")


def _centred(words: str, centre: "Point", size: float, colour: str) -> None:
    draw_text(words, (centre[0] - size * ems(words, "sans-serif") / 2, centre[1]), colour, size, "sans-serif")


class Frame:
    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {}
        self._controls: list[Control] = []
        self._background = "black"

    def start(self) -> None:
        pass

    def stop(self) -> None:
        stop("The program has closed its frame.")

    def set_canvas_background(self, color: str) -> None:
        self._background = color

    def get_canvas_textwidth(self, text: str, size: float, face: str = "serif") -> int:
        return round(float(size * ems(text, face)))

    def set_draw_handler(self, draw_handler: "Handler") -> None:
        self._handlers["draw"] = _checked(draw_handler, "canvas")

    def set_keydown_handler(self, key_handler: "Handler") -> None:
        self._handlers["down"] = _checked(key_handler, "key")

    def set_keyup_handler(self, key_handler: "Handler") -> None:
        self._handlers["up"] = _checked(key_handler, "key")

    def set_mouseclick_handler(self, mouse_handler: "Handler") -> None:
        self._handlers["click"] = _checked(mouse_handler, "pos")

    def set_mousedrag_handler(self, mouse_handler: "Handler") -> None:
        self._handlers["drag"] = _checked(mouse_handler, "pos")

    def add_label(self, text: str, width: "float | None" = None) -> Control:
        return self._add(Control("label", text, print))

    def add_button(self, text: str, button_handler: "Handler", width: "float | None" = None) -> Control:
        return self._add(Control("button", text, _checked(button_handler)))

    def add_input(self, text: str, input_handler: "Handler", width: "float | None" = None) -> Control:
        return self._add(Control("input", text, _checked(input_handler, "text")))

    def _add(self, new: Control) -> Control:
        self._controls.append(new)
        return new

    def _labelled(self, kind: str, label: str) -> "list[Control]":
        return [each for each in self._controls if each._kind == kind and each._label == label]

    def _take(self, kind: str, detail: "Any") -> None:
        if kind == "press":
            for button in self._labelled("button", detail[0])[detail[1] :][:1]:
                button._handler()
        elif kind == "enter":
            for box in self._labelled("input", detail[0])[:1]:
                box._typed = detail[1]
                box._handler(detail[1])
        elif kind in self._handlers:
            self._handlers[kind](KEY_MAP[detail] if kind in ("down", "up") else detail)


def create_frame(title: str, canvas_width: float, canvas_height: float, control_width: float = 200) -> Frame:
    resize((canvas_width, canvas_height))
    _frames[:] = [Frame()]
    return _frames[0]


def create_timer(interval: float, timer_handler: "Handler") -> Timer:
    return Timer(interval, timer_handler)


def load_image(URL: str = "", url: str = "") -> Image:
    return Image(URL or url)


def load_sound(URL: str = "", url: str = "") -> Sound:
    return Sound(URL or url)


_load_local_image, _load_local_sound = load_image, load_sound


class _Time:
    """`time`, by the ticks, so that a run is the same every time."""

    ticks = 0

    def time(self) -> float:
        return self.ticks / 60

    def sleep(self, seconds: float) -> None:
        pass

    perf_counter = monotonic = time


class _CodeSkulptor:
    def file2url(self, filename: str) -> str:
        return filename

    def set_timeout(self, seconds: float) -> None:
        pass


_time = _Time()
_modules = {"time": _time, "codeskulptor": _CodeSkulptor()}


def _update() -> None:
    _time.ticks += 1
    for kind, detail in events():
        for frame in _frames:
            frame._take(kind, detail)
    for timer in list(_timers):
        timer._tick()


def _draw() -> None:
    for frame in _frames:
        if "draw" in frame._handlers:
            frame._handlers["draw"](_canvas)
        background(frame._background)
        for each in frame._controls:
            control(each._kind, each._label, each._typed)
    if any(engine._volume > 0 for engine in _engines):
        sound("thrust")


_canvas = Canvas()
take_over(_update, _draw)
