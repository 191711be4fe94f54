/** A whole number with commas. `toLocaleString` would load locale data, which is slow beside a small build. */
export const withCommas = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ',')

/** What stands before and after the first `mark`. Without one, the second is empty. */
export function splitOnce(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark)
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + mark.length)]
}

/** `a, b and 3 more`. */
export const listFirst = (names: readonly string[], max: number): string =>
  names.slice(0, max).join(', ') + (names.length > max ? ` and ${names.length - max} more` : '')
