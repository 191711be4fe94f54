// A fixed `tenantId` means the same at any depth. A fixed `version` is not the `version` of a package in the body.

import { parseArgumentName, type Tool, variablesIn } from '@x-cli/ir'
import { foldSpelling } from '@x-cli/util'
import { type FoundArgument, formatKey } from './find-argument.js'
import { nameOf } from './statement.js'

const TENANT_NAME = /(tenant|org|organi[sz]ation|workspace|租户)(id|uuid|key|code|slug|编号)?$/
const ID_NAME = /[\p{L}\p{N}]([_.-](id|uuid)|I[dD]|Uuid)$|_ID$/u
const SEVERAL_WORDS = /\p{Ll}\p{Lu}|\w[_.-]\w/u
const CALLER_VARIABLE = /^(jwt|context)\./

/**
 * Whether a fixed name is taken to mean each of the fields that were `found`. For any other, its owner has to say.
 * A name of several words says what it is, unless the tool takes it in two places.
 */
export function holdsAtAnyDepth(written: string, value: unknown, found: FoundArgument[]): boolean {
  if (SEVERAL_WORDS.test(parseArgumentName(written).name) && found.every(({ isNested }) => isNested)) return true
  if (written.includes('**.') || TENANT_NAME.test(foldSpelling(written))) return true
  return variablesIn(value).some((variable) => ID_NAME.test(written) || CALLER_VARIABLE.test(variable))
}

/** `others`: where else the tool takes the name. */
export function explainNested(
  tool: Tool,
  written: string,
  nested: FoundArgument,
  others: FoundArgument[],
  isExact: boolean,
): string {
  const { name } = parseArgumentName(written)
  // Under a pattern, `body.name` covers every depth too.
  const places = others.flatMap(({ argument, key }) =>
    'param' in argument ? `${argument.param.location}.${name}` : isExact ? formatKey(key) : [],
  )
  const example = places.length > 0 ? `, as in ${places.map((place) => `"${place}"`).join(' and ')}` : ''
  const leaveOut = others.length > 0 ? `exempt the tool: "${nameOf(tool)}": { fixed: {} }` : 'narrow the pattern'
  return `The fixed "${name}" would also be written into "${formatKey(nested.key)}" of ${nameOf(tool)}, which may mean something else. If it is the same, fix "**.${name}". If not, give the location or the whole path of yours${example}${isExact ? '' : `, or ${leaveOut}`}.`
}
