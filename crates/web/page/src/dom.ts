// Small helpers for the document. Text is only ever set as text, never as HTML.

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function part<Type extends HTMLElement = HTMLElement>(parent: Element, query: string): Type {
  return parent.querySelector(query) as Type;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function setIcon(element: Element, name: string): void {
  const svg = "http://www.w3.org/2000/svg";
  const icon = document.createElementNS(svg, "svg");
  icon.classList.add("icon");
  icon.ariaHidden = "true";
  icon.appendChild(document.createElementNS(svg, "use")).setAttribute("href", `#i-${name}`);
  element.querySelector(".icon")?.remove();
  element.prepend(icon);
}

export function closeButton(close: () => void): HTMLButtonElement {
  const button = create("button", { type: "button", className: "close", ariaLabel: "Close" });
  button.onclick = close;
  setIcon(button, "close");
  return button;
}

export function buttonsOf(id: string): HTMLButtonElement[] {
  return [...byId(id).querySelectorAll("button")];
}

export function showDialog(id: string): void {
  byId<HTMLDialogElement>(id).showModal();
}

/** Whether a key or a paste is meant for a field or a dialog, and not for the maze. */
export function isForField({ target }: Event): boolean {
  return target instanceof Element && !!target.closest("textarea, select, input:not(#scrub)");
}

export function formatNumber(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 1 });
}

export const phone = matchMedia("(width < 720px)");
