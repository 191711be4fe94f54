// What an observer of calls is not shown: credentials, and the values that rules fix or mask.

import { BODY_ARG, type Callable, type FixedArgument, type Ir, PathMatcher } from '@x-cli/ir'
import { isRecord, mapChildren, memoize } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { findMasksAtAnyDepth } from '../changes/conceal.js'
import { FIXED, REDACTED, withoutCredentials } from '../core/secrets.js'
import type { Arguments } from '../core/types.js'
import { applyMask, structureIn, type Taken } from '../reply/mask.js'
import { withFixedValues } from './rules/fixed-values.js'

const masksIn = memoize((ir: Ir) =>
  memoize(({ rules }: Callable) =>
    PathMatcher.of([...findMasksAtAnyDepth(ir), ...(rules?.mask ?? []).flatMap((path) => [path, [BODY_ARG, ...path]])]),
  ),
)

/** Arguments with markers in place of what may not be shown. `taken` receives the values that were replaced. */
export function concealed(
  ir: Ir,
  tool: Callable,
  args: Arguments,
  taken: string[],
  fixed: FixedArgument[] = [],
): Arguments {
  const marked = fixed.map((one) => ({ ...one, value: mapLeaves(one.value, taken, FIXED) }))
  const masked: Taken[] = []
  // An object may be given as JSON text.
  const plain = mapChildren(withFixedValues(args, marked), (value) => {
    const structure = typeof value === 'string' ? structureIn(value) : undefined
    const shown = withoutCredentials(structure, taken)
    return shown === structure ? value : stringifyJson(shown)
  })
  const shown = applyMask(masksIn(ir)(tool), withoutCredentials(plain, taken), masked)
  for (const { value } of masked) mapLeaves(value, taken, '')
  return shown as Arguments
}

/** The shape stays, so that the value can still be written into a request. */
function mapLeaves(value: unknown, taken: string[], marker: string): unknown {
  if (isRecord(value) || Array.isArray(value)) return mapChildren(value, (inner) => mapLeaves(inner, taken, marker))
  taken.push(String(value))
  return marker
}

const NAMED_LITERAL = /(?<![\p{L}\p{N}_$-])([\p{L}\p{N}_$-]+)(['"]?\s*[:=]\s*)(['"`])((?:\\.|(?!\3)[^\\\n])*)\3/gu

/** The same for the texts that a script's code gives a name, as in `password: 'x'`. */
export const concealedCode = (ir: Ir, tool: Callable, code: string, taken: string[]): string =>
  code.replace(NAMED_LITERAL, (whole, name, sign, quote, text) => {
    const shown = concealed(ir, tool, { [name]: text }, taken)[name]
    return shown === text ? whole : `${name}${sign}${quote}${typeof shown === 'string' ? shown : REDACTED}${quote}`
  })
