import type { Endpoint, Schemas } from '@x-cli/ir'
import { BODY_ARG, idNameOf, isLookUp, isMarked, shapeOf } from '@x-cli/ir'
import type { Wanted } from './keys.js'
import { headOf, isVague, nounOf } from './nouns.js'
import type { Place } from './places.js'

/** An id that an operation takes in its query or its body. */
export interface Need {
  endpoint: Endpoint
  /** The argument, or `body/<field>`. */
  slot: string
  wanted: Wanted
  /** The thing whose id it is. */
  noun: string
  /** Whether the call makes little sense without it. */
  isCentral: boolean
  /** Whether its name or its path says whose id it is, and not only its description. */
  isSure: boolean
}

interface Input {
  slot: string
  wanted: Wanted
  required: boolean
}

const BARE_KEYS = new Set(['id', 'uuid', 'uri'])
const KEYS = new Set([...BARE_KEYS, 'guid', 'uid', 'urn', 'number', 'slug', 'sid'])
const DESCRIPTION_CHARS = 240

/** `known` holds the nouns of the things that the API's replies give. */
export function needsOf(endpoint: Endpoint, place: Place, schemas: Schemas, known: ReadonlySet<string>): Need[] {
  return inputsOf(endpoint, schemas).flatMap(({ slot, wanted, required }): Need[] => {
    const { thing, key } = idNameOf(wanted.name)
    const isBare = thing === ''
    if (isBare && (!BARE_KEYS.has(key) || isOwnId(endpoint, place, wanted))) return []
    const noun = isBare ? place.noun : nounOf(thing)
    if (!isBare && isVague(noun)) return []
    const isCentral = required || (!isLookUp(endpoint) && (isBare || key === 'uri' || noun === place.noun))
    const stated = [noun, headOf(noun)].find((each) => known.has(each))
    const nouns = stated ? [stated] : isBare || key === 'uri' ? mentioned(wanted, known) : []
    return nouns.map((each) => ({ endpoint, slot, wanted, noun: each, isCentral, isSure: stated === noun }))
  })
}

/** By its name, as `label_ids`, or by its description, as `labels` with "a list of label IDs". */
function takesId({ name, description, schema }: Wanted): boolean {
  const { key } = idNameOf(name)
  return key ? KEYS.has(key) : /^[^.]{0,60}\bids?\b/i.test(description ?? schema.description ?? '')
}

function inputsOf({ params, request_body }: Endpoint, schemas: Schemas): Input[] {
  const inputs: Input[] = params
    .filter((param) => param.location === 'query' && takesId(param))
    .map((param) => ({ slot: param.arg, wanted: param, required: param.required }))
  const body = request_body && shapeOf(request_body.schema, schemas)
  for (const [name, schema] of body?.properties ?? []) {
    if (!takesId({ name, schema }) || isMarked(schema, 'readOnly', schemas)) continue
    if (inputs.some(({ wanted }) => wanted.name === name)) continue
    inputs.push({ slot: `${BODY_ARG}/${name}`, wanted: { name, schema }, required: body?.required.has(name) ?? false })
  }
  return inputs
}

/** A bare `id` names nothing else in what is being created, or in what the path has already picked. */
function isOwnId({ method }: Endpoint, place: Place, { name }: Wanted): boolean {
  const creates = method === 'POST' && (!place.isVerb || /add|create|save|insert|new/i.test(place.step.key))
  return place.step.isId || (creates && /^(id|uuid)$/i.test(name))
}

function mentioned({ description, schema }: Wanted, known: ReadonlySet<string>): string[] {
  const text = (description ?? schema.description ?? '').replace(/\]\([^()]*\)/g, '').slice(0, DESCRIPTION_CHARS)
  return [...new Set((text.match(/[a-z]+/gi) ?? []).map(nounOf))].filter((noun) => known.has(noun))
}
