import { idNameOf } from '@x-cli/ir/discovery/path'
import type { Endpoint } from '@x-cli/ir/model'
import type { Schemas } from '@x-cli/ir/schema'
import { isMarked, shapeOf } from '@x-cli/ir/shape'
import { BODY_ARG } from '@x-cli/ir/tools'
import type { Wanted } from './keys.js'
import { headOf, nounOf } from './nouns.js'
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

const ID_KEYS = new Set(['id', 'uuid', 'guid', 'uid', 'uri', 'urn', 'number', 'slug', 'sid'])
const DESCRIPTION_CHARS = 240

/** `known` holds the nouns of the things that the API's replies give. */
export function needsOf(endpoint: Endpoint, place: Place, schemas: Schemas, known: ReadonlySet<string>): Need[] {
  const needs: Need[] = []
  const add = (slot: string, wanted: Wanted, required: boolean): void => {
    const { thing, key } = idNameOf(wanted.name)
    if (!ID_KEYS.has(key) || (key === 'number' && !thing)) return
    const isBare = thing === ''
    // A bare `id` names nothing new in what is created, or in what the path has already picked.
    if (
      isBare &&
      (place.step.isId || (endpoint.method === 'POST' && /^(id|uuid)$/i.test(wanted.name) && isCollection(place)))
    )
      return
    const noun = isBare ? place.noun : nounOf(thing)
    const isCentral = required || (endpoint.method !== 'GET' && (isBare || noun === place.noun))
    const stated = [noun, headOf(noun)].find((each) => known.has(each))
    if (stated) needs.push({ endpoint, slot, wanted, noun: stated, isCentral, isSure: stated === noun })
    else if (isBare || key === 'uri') {
      for (const each of mentioned(wanted, known))
        needs.push({ endpoint, slot, wanted, noun: each, isCentral, isSure: false })
    }
  }
  for (const param of endpoint.params) if (param.location === 'query') add(param.arg, param, param.required)
  const body = endpoint.request_body && shapeOf(endpoint.request_body.schema, schemas)
  for (const [name, schema] of body?.properties ?? []) {
    const isTaken = needs.some(({ wanted }) => wanted.name === name)
    if (isTaken || !ID_KEYS.has(idNameOf(name).key) || isMarked(schema, 'readOnly', schemas)) continue
    add(`${BODY_ARG}/${name}`, { name, schema }, body?.required.has(name) ?? false)
  }
  return needs
}

const isCollection = (place: Place): boolean =>
  place.noun !== place.parent?.noun || /add|create|save/i.test(place.step.key)

function mentioned({ description, schema }: Wanted, known: ReadonlySet<string>): Set<string> {
  const text = (description ?? schema.description ?? '').replace(/\]\([^()]*\)/g, '').slice(0, DESCRIPTION_CHARS)
  return new Set((text.match(/[a-z]+/gi) ?? []).map(nounOf).filter((noun) => known.has(noun)))
}
