import { BODY_ARG, type Endpoint, firstSentence, type Relation } from '@x-cli/ir'
import { isRecord, mapValues, setOwn, splitPointer } from '@x-cli/util'
import { argumentsFault } from './authored.js'
import type { ToolFinder } from './tool-finder.js'

const DESC_TOKENS = 30
const EMBEDDED_EXPRESSION = /(?<!\{)\{(\$(?:request|response|statusCode|method)[^{}]*)\}/g

/** OpenAPI's Link Objects as relations. One whose operation is filtered out, or in another document, is passed over. */
export function readLinks(
  links: Record<string, unknown>,
  tools: ToolFinder,
  warn: (message: string) => void,
): Relation[] {
  return Object.entries(links).flatMap(([name, link]) => {
    if (!isRecord(link)) return []
    const target = targetOf(link, tools)
    if (!target) return []
    const args = argsOf(link, target)
    const fault = argumentsFault(args, target)
    if (fault) warn(`The arguments of the link "${name}" are not used. ${fault}`)
    const desc = !target.summary && typeof link.description === 'string' && firstSentence(link.description, DESC_TOKENS)
    return [{ id: target.id, ...(!fault && Object.keys(args).length > 0 && { args }), ...(desc && { desc }) }]
  })
}

function targetOf({ operationId, operationRef }: Record<string, unknown>, tools: ToolFinder): Endpoint | undefined {
  if (typeof operationId === 'string') return tools.findEndpoint(operationId)
  if (typeof operationRef !== 'string') return undefined
  if (!/^#\/paths\/[^/]+\/\w+$/.test(operationRef)) return undefined
  const [, path, method] = splitPointer(operationRef.replace(/%7B/gi, '{').replace(/%7D/gi, '}'))
  return tools.findEndpoint(`${method} ${path}`)
}

function argsOf({ parameters, requestBody }: Record<string, unknown>, { params }: Endpoint): Record<string, unknown> {
  const args: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(isRecord(parameters) ? parameters : {})) {
    const param = params.find(({ name, location }) => key === name || key === `${location}.${name}`)
    setOwn(args, param?.arg ?? key, withOurBraces(value))
  }
  if (requestBody !== undefined) args[BODY_ARG] = withOurBraces(requestBody)
  return args
}

/** A link puts an expression into text with `{ }`, where x-cli has `{{ }}`. */
function withOurBraces(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withOurBraces)
  if (isRecord(value)) return mapValues(value, withOurBraces)
  if (typeof value !== 'string') return value
  return /^\{\$[^{}]*\}$/.test(value) ? value.slice(1, -1) : value.replace(EMBEDDED_EXPRESSION, '{{ $1 }}')
}
