// Element lookup and creation. Text is always set as text.

export const getElement = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind
export const getInput = (id: string): HTMLInputElement => getElement(id)
export const getSelect = (id: string): HTMLSelectElement => getElement(id)

export function createElement(tag: string, text = '', className = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className })
}

export const formatNumber = (value: number): string => value.toLocaleString('en-US')
