// The rendered text of form controls.

import { Attribute, type Attributes } from '../parser/attributes'

export function getInputText(attributes: Attributes): string {
  const value = attributes.getValue(Attribute.Value) ?? ''
  const checkMark = attributes.mask & Attribute.Checked ? 'x' : ' '
  switch (attributes.getValue(Attribute.Type)?.toLowerCase()) {
    case 'checkbox':
      return `[${checkMark}]`
    case 'radio':
      return `(${checkMark})`
    case 'password':
      return '•'.repeat(value.length)
    case 'image':
      return attributes.getValue(Attribute.Alt) ?? ''
    case 'hidden':
    case 'file':
      return ''
    default:
      return value
  }
}

/** Collects the options of a `select`, which renders only the selected ones. */
export class SelectOptions {
  private readonly multiple: boolean
  private readonly options: { text: string; label?: string; selected: boolean; disabled: boolean }[] = []

  constructor(attributes: Attributes) {
    this.multiple = (attributes.mask & Attribute.Multiple) !== 0
  }

  addOption(attributes: Attributes): void {
    const { mask } = attributes
    const [selected, disabled] = [(mask & Attribute.Selected) !== 0, (mask & Attribute.Disabled) !== 0]
    this.options.push({ text: '', label: attributes.getValue(Attribute.Label), selected, disabled })
  }

  addText(text: string): void {
    const option = this.options.at(-1)
    if (option) option.text += text
  }

  getSelectedText(): string {
    const selected = this.options.filter((option) => option.selected)
    const renderedOptions = this.multiple
      ? selected
      : [selected.at(-1) ?? this.options.find((option) => !option.disabled)]
    return renderedOptions.map((option) => (option?.label || option?.text)?.trim()).join(', ')
  }
}
