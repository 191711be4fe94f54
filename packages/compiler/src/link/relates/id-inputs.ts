import { type Endpoint, headNoun, type IdParam, idNameOf, isLookUp, type Schemas, shapeOf, toNoun } from '@x-cli/ir'
import { bodyInputsIn, type Input } from './body-inputs.js'
import { isPlainValue, isVague } from './nouns.js'
import type { PathNode } from './path-tree.js'

/** An id that an operation takes in its query or its body. */
export interface IdInput extends Pick<Input, 'path' | 'param'> {
  endpoint: Endpoint
  /** The entity whose id it is. */
  noun: string
  /** The value of the `type` beside it that means this entity. */
  type?: string
  /** Whether the call makes little sense without it. */
  isEssential: boolean
  /** Whether it is plain whose id it is, and not only hinted at by its description. */
  isSure: boolean
}

const BARE_KEYS = new Set(['id', 'uuid', 'uri'])
const KEYS = new Set([...BARE_KEYS, 'guid', 'gid', 'uid', 'urn', 'number', 'slug', 'sid'])
const DESCRIPTION_CHARS = 240
const ID_OF =
  /^\W*(?:the |an? )?(?:unique )?(?:id|identifier) (?:of|for) (?:the |an? )?(?:parent |destination |target )?(\w+)(?! (?:or|and)\b|,|\w)/i

/** `known` holds the nouns of the entities that the API's replies give. */
export function idInputsOf(
  endpoint: Endpoint,
  node: PathNode,
  schemas: Schemas,
  known: ReadonlySet<string>,
): IdInput[] {
  return inputsOf(endpoint, schemas).flatMap((input): IdInput[] => {
    const { path, param, required } = input
    const { entity, key } = idNameOf(param.name)
    const noun = entity ? toNoun(entity) : node.noun
    if (!takesId(param)) {
      // A `customer` may want an id, a name or a number, so it leads to the call and is never filled in.
      const { type, enum: values } = param.schema.items ?? param.schema
      const namesEntity = !key && type === 'string' && !values && known.has(noun)
      const counts = namesEntity && !isPlainValue(noun) && (required || !isLookUp(endpoint))
      return counts ? [{ endpoint, path: undefined, param, noun, isEssential: required, isSure: false }] : []
    }
    if (key === 'number' && isPlainValue(noun)) return []
    if (!entity && (!BARE_KEYS.has(key) || isOwnId(endpoint, node, param))) return []
    const isEssential = required || (!isLookUp(endpoint) && (!entity || key === 'uri' || noun === node.noun))
    return ownersOf(input, noun, node, known).map((owner) => ({ endpoint, path, param, isEssential, ...owner }))
  })
}

/** Whose id it is: by the `type` beside it, by its name, or by its description. */
function ownersOf(
  { param, required, types = [] }: Input,
  noun: string,
  node: PathNode,
  known: ReadonlySet<string>,
): Pick<IdInput, 'noun' | 'type' | 'isSure'>[] {
  const typed = types.filter((type) => known.has(toNoun(type)))
  if (typed.length > 0) return typed.map((type) => ({ noun: toNoun(type), type, isSure: true }))
  const { entity, key } = idNameOf(param.name)
  const isUnclear = entity !== '' && isVague(noun)
  const stated = isUnclear ? undefined : [noun, headNoun(noun)].find((each) => known.has(each))
  if (stated) return [{ noun: stated, isSure: stated === noun }]
  const described = toNoun(ID_OF.exec(descriptionOf(param))?.[1] ?? '')
  if (known.has(described) && !isVague(described)) return [{ noun: described, isSure: noun === 'parent' }]
  if (isUnclear) {
    // Among methods such as `/sources/get`, even a vague word means the group's own entity.
    const counts = known.has(noun) && required && node.ids.length === 0
    return counts ? [{ noun, isSure: key !== '' && node.parent?.noun === noun }] : []
  }
  return !entity || key === 'uri' ? mentioned(param, known).map((each) => ({ noun: each, isSure: false })) : []
}

const descriptionOf = ({ description, schema }: IdParam): string => description ?? schema.description ?? ''

/** By its name, as `label_ids`, or by its description, as `labels` with "a list of label IDs". */
function takesId(param: IdParam): boolean {
  const { key } = idNameOf(param.name)
  return key ? KEYS.has(key) : /^[^.]{0,60}\bids?\b/i.test(descriptionOf(param))
}

function inputsOf({ params, request_body }: Endpoint, schemas: Schemas): Input[] {
  const inQuery = params.filter(({ location }) => location === 'query')
  const inBody = request_body ? bodyInputsIn(schemas)(shapeOf(request_body.schema, schemas)) : []
  return [
    ...inQuery.map((param) => ({ path: [param.arg], param, required: param.required })),
    ...inBody.filter(({ param }) => !inQuery.some(({ name }) => name === param.name)),
  ]
}

/** A bare `id` names nothing else in what is being created, or in what the path has already picked. */
function isOwnId({ method }: Endpoint, node: PathNode, { name }: IdParam): boolean {
  const creates = method === 'POST' && (!node.isVerb || /add|create|save|insert|new/i.test(node.step.key))
  return node.step.isId || (creates && /^(id|uuid)$/i.test(name))
}

function mentioned(param: IdParam, known: ReadonlySet<string>): string[] {
  const text = descriptionOf(param)
    .replace(/\]\([^()]*\)/g, '')
    .slice(0, DESCRIPTION_CHARS)
  return [...new Set((text.match(/[a-z]+/gi) ?? []).map(toNoun))].filter((noun) => known.has(noun))
}
