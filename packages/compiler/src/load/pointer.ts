import { ifPossible, joinPointer, splitPointer } from '@x-cli/util'

/** Keys as a JSON pointer in a fragment: `#/paths/~1pets`. */
export const formatPointer = (keys: readonly (string | number)[]): string => `#${joinPointer(keys)}`

export const parsePointer = (fragment: string): string[] => splitPointer(percentDecoded(fragment))

/** A `%` that starts no escape stands for itself. */
export const percentDecoded = (text: string): string => ifPossible(() => decodeURIComponent(text)) ?? text

/** A reference's address and its fragment, either of which may be empty. */
export function splitReference(ref: string): [address: string, fragment: string] {
  const hash = ref.indexOf('#')
  return hash < 0 ? [ref, ''] : [ref.slice(0, hash), ref.slice(hash + 1)]
}
