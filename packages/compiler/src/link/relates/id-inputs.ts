import type { Endpoint, Schemas } from '@x-cli/ir'
import { BODY_ARG, idNameOf, isLookUp, isMarked, shapeOf } from '@x-cli/ir'
import type { IdParam } from './id-fields.js'
import { headOf, isVague, nounOf } from './nouns.js'
import type { PathNode } from './path-tree.js'

/** An id that an operation takes in its query or its body. */
export interface IdInput {
  endpoint: Endpoint
  /** The argument, or `body/<field>`. */
  argument: string
  param: IdParam
  /** The entity whose id it is. */
  noun: string
  /** Whether the call makes little sense without it. */
  isEssential: boolean
  /** Whether its name or its path says whose id it is, and not only its description. */
  isSure: boolean
}

interface Input {
  argument: string
  param: IdParam
  required: boolean
}

const BARE_KEYS = new Set(['id', 'uuid', 'uri'])
const KEYS = new Set([...BARE_KEYS, 'guid', 'uid', 'urn', 'number', 'slug', 'sid'])
const DESCRIPTION_CHARS = 240

/** `known` holds the nouns of the entities that the API's replies give. */
export function idInputsOf(
  endpoint: Endpoint,
  node: PathNode,
  schemas: Schemas,
  known: ReadonlySet<string>,
): IdInput[] {
  return inputsOf(endpoint, schemas).flatMap(({ argument, param, required }): IdInput[] => {
    const { entity, key } = idNameOf(param.name)
    const isBare = entity === ''
    if (isBare && (!BARE_KEYS.has(key) || isOwnId(endpoint, node, param))) return []
    const noun = isBare ? node.noun : nounOf(entity)
    if (!isBare && isVague(noun)) return []
    const isEssential = required || (!isLookUp(endpoint) && (isBare || key === 'uri' || noun === node.noun))
    const stated = [noun, headOf(noun)].find((each) => known.has(each))
    const nouns = stated ? [stated] : isBare || key === 'uri' ? mentioned(param, known) : []
    return nouns.map((each) => ({ endpoint, argument, param, noun: each, isEssential, isSure: stated === noun }))
  })
}

/** By its name, as `label_ids`, or by its description, as `labels` with "a list of label IDs". */
function takesId({ name, description, schema }: IdParam): boolean {
  const { key } = idNameOf(name)
  return key ? KEYS.has(key) : /^[^.]{0,60}\bids?\b/i.test(description ?? schema.description ?? '')
}

function inputsOf({ params, request_body }: Endpoint, schemas: Schemas): Input[] {
  const inputs: Input[] = params
    .filter((param) => param.location === 'query' && takesId(param))
    .map((param) => ({ argument: param.arg, param: param, required: param.required }))
  const body = request_body && shapeOf(request_body.schema, schemas)
  for (const [name, schema] of body?.properties ?? []) {
    if (!takesId({ name, schema }) || isMarked(schema, 'readOnly', schemas)) continue
    if (inputs.some(({ param }) => param.name === name)) continue
    inputs.push({
      argument: `${BODY_ARG}/${name}`,
      param: { name, schema },
      required: body?.required.has(name) ?? false,
    })
  }
  return inputs
}

/** A bare `id` names nothing else in what is being created, or in what the path has already picked. */
function isOwnId({ method }: Endpoint, node: PathNode, { name }: IdParam): boolean {
  const creates = method === 'POST' && (!node.isVerb || /add|create|save|insert|new/i.test(node.step.key))
  return node.step.isId || (creates && /^(id|uuid)$/i.test(name))
}

function mentioned({ description, schema }: IdParam, known: ReadonlySet<string>): string[] {
  const text = (description ?? schema.description ?? '').replace(/\]\([^()]*\)/g, '').slice(0, DESCRIPTION_CHARS)
  return [...new Set((text.match(/[a-z]+/gi) ?? []).map(nounOf))].filter((noun) => known.has(noun))
}
