/** Keys as a JSON pointer in a fragment: `#/paths/~1pets`. */
export const formatPointer = (keys: readonly (string | number)[]): string =>
  `#${keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('')}`

export const parsePointer = (fragment: string): string[] =>
  percentDecoded(fragment)
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))

/** A `%` that starts no escape stands for itself. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** A reference's address and its fragment, either of which may be empty. */
export function splitReference(ref: string): [address: string, fragment: string] {
  const hash = ref.indexOf('#')
  return hash < 0 ? [ref, ''] : [ref.slice(0, hash), ref.slice(hash + 1)]
}
