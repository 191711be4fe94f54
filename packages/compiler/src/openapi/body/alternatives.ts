// An operation may take several media types. The value that a call gives decides among them.

import { isFile, type RequestBody, resolve, type Schema, type Schemas, shapeOf, type ValueKind } from '@x-cli/ir'
import { isEqual } from '@x-cli/util'
import { essenceOf, isForm, isJson, isJsonPatch, isMultipart, isOpen } from '../media-types.js'
import { holdsFile } from '../uploads.js'
import type { Format } from './sendable.js'

type Alternative = NonNullable<RequestBody['alternatives']>[number]

const JSON_PATCH: Schema = {
  type: 'array',
  description: 'A JSON Patch',
  items: {
    type: 'object',
    required: ['op', 'path'],
    properties: {
      op: { enum: ['add', 'remove', 'replace', 'move', 'copy', 'test'] },
      path: { type: 'string' },
      from: { type: 'string' },
      value: {},
    },
  },
}

/** A media type on offer: its schema as declared, and how it is sent. */
export interface Offer {
  declared: Schema
  format: Format
}

/** What the other offers add to the main one. One that only spells the same value in another way adds nothing. */
export function readAlternatives(
  main: Offer,
  others: Offer[],
  named: Schemas,
): Pick<RequestBody, 'alternatives' | 'file_types'> {
  const type = main.format.content_type
  const file_types = others
    .map(({ format }) => essenceOf(format.content_type))
    .filter((one) => !isJson(one) && !isForm(one))
  if (!isJson(type) && !isForm(type)) return file_types.length > 0 ? { file_types } : {}

  const json = isMultipart(type) ? others.find(({ format }) => isJson(format.content_type)) : undefined
  const first = [jsonPatch(main, others, named), json && withoutFiles(main.format.schema, json.format, named)]
  const alternatives = first.filter((found) => found !== undefined)
  const taken = kindsOf(main.format.schema, named)
  const isOpenEnded = taken.size === 0
  for (const { when } of alternatives) taken.add(when)
  for (const { declared, format } of isOpenEnded ? [] : others) {
    const [when] = kindsOf(isFile(format.schema) ? format.schema : declared, named)
    if (!when || taken.has(when) || !kindsOf(format.schema, named).has(when)) continue
    taken.add(when)
    alternatives.push({ when, ...format, ...(when === 'file' && file_types.length > 1 && { file_types }) })
  }
  return alternatives.length > 0 ? { alternatives } : {}
}

function kindsOf(schema: Schema, named: Schemas): Set<ValueKind> {
  if (isFile(resolve(schema, named))) return new Set(['file'])
  const kinds = { object: 'object', array: 'list', string: 'text' } as Record<string, ValueKind>
  return new Set([...shapeOf(schema, named).types].flatMap((type) => kinds[type] ?? []))
}

/**
 * Kubernetes and Spring describe a JSON Patch as an object, but it is a list. ASP.NET names its media type for every
 * JSON body, so it counts only alone, beside a merge patch, or with a list of its own.
 */
function jsonPatch(main: Offer, others: Offer[], named: Schemas): Alternative | undefined {
  const patch = [main, ...others].find(({ format }) => isJsonPatch(format.content_type))
  if (!patch) return undefined
  const { content_type, schema } = patch.format
  const { types, properties } = shapeOf(schema, named)
  const isBesideMerge = [main, ...others].some(({ format }) => /merge-patch/i.test(format.content_type))
  if (types.has('array')) {
    const isNew = patch !== main && (isBesideMerge || !shapeOf(main.format.schema, named).types.has('array'))
    return isNew ? { when: 'list', content_type, schema } : undefined
  }
  const isAlone = patch === main && types.has('object') && properties.size === 0
  return isBesideMerge || isAlone ? { when: 'list', content_type, schema: structuredClone(JSON_PATCH) } : undefined
}

/** Multipart has no null, no empty list and no nesting, so a call that needs no part goes as JSON. */
function withoutFiles(parts: Schema, { content_type, schema }: Format, named: Schemas): Alternative | undefined {
  const [inParts, inJson] = [shapeOf(parts, named), shapeOf(schema, named)]
  if (!inJson.types.has('object') || isOpen(content_type)) return undefined
  const needsPart = ([name, field]: [string, Schema]): boolean => {
    const jsonField = inJson.properties.get(name)
    return !jsonField || (holdsFile(field, named) && holdsFile(jsonField, named))
  }
  const without = [...inParts.properties].filter(needsPart).map(([name]) => name)
  if (without.some((name) => inJson.required.has(name))) return undefined
  const needed = [...inJson.required].filter((name) => !inParts.required.has(name))
  // A part may hold as text what JSON has as an object or a list.
  const isText = (field: Schema | undefined): boolean => shapeOf(field ?? {}, named).types.has('string')
  const without_text = [...inJson.properties]
    .filter(
      ([name, field]) => isText(inParts.properties.get(name)) && !isText(field) && shapeOf(field, named).types.size > 0,
    )
    .map(([name]) => name)
  const isSubset =
    [...inJson.properties].every(([name, field]) => isEqual(field, inParts.properties.get(name))) &&
    [...inParts.required].every((name) => inJson.required.has(name))
  return {
    when: 'object',
    ...(needed.length > 0 && { with: needed }),
    without,
    ...(without_text.length > 0 && { without_text }),
    content_type,
    ...(!isSubset && { schema }),
  }
}
