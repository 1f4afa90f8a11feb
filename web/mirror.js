// Real elements for what is on the canvas, unseen, for a screen reader. `src/ui/browser/mirror.rs` is the other half.
/* exported Mirror */
"use strict";

/** @typedef {{ id: string, kind: string, name: string, value: ?string, description: ?string, number: (?number)[], chosen: ?boolean,
 *   disabled: boolean, focused: boolean, rect: number[], children: Widget[] }} Widget */

/** A tag, and its fixed attributes. @type {Record<string, [string, Record<string, string>?]>} */
const ELEMENTS = {
  alert: ["p", { role: "alert" }],
  button: ["button"],
  checkbox: ["button", { role: "checkbox" }],
  code: ["pre"],
  entry: ["input", { autocorrect: "off", autocapitalize: "off", spellcheck: "false" }],
  field: ["button", { "aria-roledescription": "playfield" }],
  group: ["div", { role: "group" }],
  heading: ["h2"],
  image: ["div", { role: "img" }],
  link: ["button", { role: "link" }],
  lines: ["textarea", { autocorrect: "off", autocapitalize: "off", spellcheck: "false" }],
  slider: ["input", { type: "range" }],
  text: ["p"],
};

/** More new texts than this at once are another page, and no verdict or message. */
const MOST_NEWS = 4;
const withoutNumbers = (text) => text.replace(/[\d.−-]+/g, "");

class Mirror {
  /** @type {object[]} What was done to the elements, for the notebook to do too. */
  deeds = [];
  wake = () => {};
  #root = document.getElementById("mirror");
  #canvas = document.querySelector("canvas");
  /** By id, each element and the widget that it last showed. @type {Map<string, [HTMLElement, string]>} */
  #known = new Map();
  /** @type {string[]} */
  #news = [];

  constructor() {
    for (const button of document.querySelectorAll("nav button")) button.onclick = () => this.#do({ press: button.value });
    addEventListener("keydown", (event) => this.#route(event), { capture: true });
  }

  /** @param {Widget[]} widgets @param {boolean} isADialog */
  show(widgets, isADialog) {
    const [known, hadFocus] = [new Map(), this.#root.contains(document.activeElement)];
    // A notice that is still up comes before a dialog's title.
    const title = widgets.find(({ kind }) => kind !== "alert")?.name;
    Object.assign(this.#root, isADialog ? { role: "dialog", ariaLabel: title } : { role: null, ariaLabel: null });
    this.#canvas.removeAttribute("aria-activedescendant");
    this.#fill(this.#root, widgets, known);
    this.#known = known;
    // Not at once: the notebook is in the middle of a frame, and hears of the focus.
    if (hadFocus && !this.#root.contains(document.activeElement)) setTimeout(() => this.#canvas.focus());
    const news = this.#news.splice(0);
    if (news.length > 0 && news.length <= MOST_NEWS) document.getElementById("news").textContent = news.join(" ");
  }

  /** @param {object} deed */
  #do(deed) {
    this.deeds.push(deed);
    this.wake();
  }

  /** The notebook takes one deed in a frame, so typing that outruns it replaces the text that still waits.
   * @param {string} id @param {string} text */
  #write(id, text) {
    if (this.deeds.at(-1)?.write?.[0] === id) this.deeds.pop();
    // After Enter the element keeps the focus, and the notebook's box does not.
    else this.#do({ focus: id });
    this.#do({ write: [id, text] });
  }

  /** The canvas gets each key that an element has no use for, and every Tab but the one that goes back from its first widget.
   * @param {KeyboardEvent} event */
  #route(event) {
    const isItsOwn = !event.target.matches?.("button") || event.ctrlKey || event.metaKey || ["Enter", " ", "Shift", "Alt", "Insert", "CapsLock"].includes(event.key);
    if (this.#root.contains(event.target) && (event.key === "Tab" || !isItsOwn)) {
      event.preventDefault();
      this.#canvas.focus();
      this.#canvas.dispatchEvent(new KeyboardEvent("keydown", event));
    } else if (event.key === "Tab" && event.shiftKey && event.target === this.#canvas) {
      const focused = this.#canvas.getAttribute("aria-activedescendant");
      if (focused === this.#root.querySelector("button:enabled, input, textarea")?.id) event.stopPropagation();
    }
  }

  /** Elements stay as they are wherever they can, or a screen reader would lose its place.
   * @param {HTMLElement} parent @param {Widget[]} widgets @param {Map<string, [HTMLElement, string]>} known */
  #fill(parent, widgets, known) {
    const elements = widgets.map(({ children, ...widget }) => {
      const [key, state] = [`${widget.kind}-${widget.id}`, JSON.stringify(widget)];
      const [element, before] = this.#known.get(key) ?? [this.#create(key, widget)];
      if (state !== before) this.#update(element, widget);
      // While it is typed in, the notebook's text lags behind.
      const isTypedIn = document.activeElement === element && (widget.focused || this.deeds.length > 0);
      if (["entry", "lines"].includes(widget.kind) && !isTypedIn && element.value !== (widget.value ?? "")) element.value = widget.value ?? "";
      if (widget.kind === "group") this.#fill(element, children, known);
      if (widget.focused) this.#point(element, widget);
      known.set(key, [element, state]);
      return element;
    });
    const wanted = new Set(elements);
    for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
    elements.forEach((element, place) => parent.children[place] === element || parent.insertBefore(element, parent.children[place]));
  }

  /** @param {string} key @param {Widget} widget */
  #create(key, { id, kind }) {
    const [tag, attributes] = ELEMENTS[kind];
    const element = Object.assign(document.createElement(tag), { id: key });
    for (const [name, value] of Object.entries(attributes ?? {})) element.setAttribute(name, value);
    if (!("disabled" in element)) return element;
    element.tabIndex = -1;
    element.onfocus = () => this.#do({ focus: id });
    // A playfield is worked by keys, which only the canvas hears.
    if (kind === "field") element.onclick = () => (this.#do({ focus: id }), this.#canvas.focus());
    else if (tag === "button") element.onclick = () => this.#do({ click: id });
    else if (kind === "slider") element.oninput = () => this.#do({ slide: [id, element.valueAsNumber] });
    else {
      element.oninput = () => this.#write(id, element.value);
      element.onkeydown = ({ key }) => void ((key === "Escape" || (key === "Enter" && kind === "entry")) && this.#do({ press: key }));
    }
    return element;
  }

  /** @param {HTMLElement} element @param {Widget} widget */
  #update(element, { kind, name, value, description, number, chosen, disabled, rect }) {
    const [left, top, width, height] = rect.map((pixels) => `${pixels}px`);
    Object.assign(element.style, { left, top, width, height });
    const holdsText = element.matches("p, pre, h2, button");
    if (kind === "text" && withoutNumbers(element.textContent) !== withoutNumbers(name)) this.#news.push(name);
    if (holdsText && element.textContent !== name) element.textContent = name;
    if (!holdsText) element.ariaLabel = name;
    if (kind === "slider") {
      Object.assign(element, { min: number[1], max: number[2], step: number[3] ?? "any", value: number[0] });
    } else {
      element.title = description ?? (element.matches("input, textarea") ? "" : (value ?? ""));
    }
    if (chosen !== null) element.setAttribute(kind === "checkbox" ? "aria-checked" : "aria-pressed", chosen);
    if ("disabled" in element) element.disabled = disabled;
  }

  /** The browser's focus is on the canvas, or on eframe's own input while text is typed.
   * @param {HTMLElement} element @param {Widget} widget */
  #point(element, { name }) {
    this.#canvas.setAttribute("aria-activedescendant", element.id);
    document.querySelector("canvas + input")?.setAttribute("aria-label", `Typing in ${name}`);
  }
}
