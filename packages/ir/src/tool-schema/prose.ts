const LINK = /!?\[([^[\]\n]*)\]\([^()\s]*(?:\([^()\s]*\)[^()\s]*)?(?: "[^"\n]*")?\)/g

/** A document's text without the addresses of its links, which cost a model many tokens and tell it little. */
export const withoutLinks = (text: string): string => (text.includes('](') ? text.replace(LINK, '$1') : text).trim()

/** At most `max` UTF-16 units, ending with an ellipsis where something was cut. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text
  const head = text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')
  const lastSpace = head.lastIndexOf(' ')
  return `${(lastSpace > max * 0.8 ? head.slice(0, lastSpace) : head).trimEnd()}…`
}
