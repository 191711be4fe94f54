import { ifPossible, joinPointer, splitOnce, splitPointer } from '@x-cli/util'

/** Keys as a JSON pointer in a fragment: `#/paths/~1pets`. */
export const formatPointer = (keys: readonly (string | number)[]): string => `#${joinPointer(keys)}`

export const parsePointer = (fragment: string): string[] => splitPointer(percentDecoded(fragment))

/** Text that is not wholly percent-encoded stays as it is, where `percentDecode` would spoil `Top10%Accounts`. */
export const percentDecoded = (text: string): string => ifPossible(() => decodeURIComponent(text)) ?? text

/** A reference's address and its fragment, either of which may be empty. */
export const splitReference = (ref: string): [address: string, fragment: string] => splitOnce(ref, '#')
