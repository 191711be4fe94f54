// Entities that no path picks by an id, as in an RPC-style API: only their names join a reply to what takes them.
import { idNameOf, mayHoldRecords, toNoun } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { type Entity, hasIdOf, NO_FIELDS, pointerTo } from './entities.js'
import type { Output } from './outputs.js'

/** How likely a next step is to be about an entity, by where the entity is found. */
export const WEIGHT = { inContainer: 0.95, inRecord: 0.66, inList: 0.4 }

/** The records and ids within a reply. */
export function looseOutputsOf(main: Entity, isRecord: boolean, map: ApiMap): Output[] {
  const outputs = new Map<string, Output>()
  const add = (noun: string, entity: Entity, weight: number, rest: Partial<Output>): void => {
    if (!map.looseNouns.has(noun) || outputs.has(noun) || (isRecord && main.nouns.includes(noun))) return
    outputs.set(noun, { entity, nouns: [noun], resource: undefined, isSure: true, isMain: !isRecord, weight, ...rest })
  }
  if (map.looseNouns.size === 0) return []
  const weight = !isRecord ? WEIGHT.inContainer : main.many ? WEIGHT.inList : WEIGHT.inRecord
  for (const inner of map.innerOf(main.recordType)) {
    const [noun = ''] = inner.nouns
    const entity = { ...inner, pointer: main.pointer + inner.pointer, many: main.many || inner.many }
    if (hasIdOf(inner.recordType, [noun])) add(noun, entity, weight, {})
  }
  for (const { name, schema } of main.recordType.fields.values()) {
    const { entity, key } = idNameOf(name)
    const isId = (key === 'id' || key === '') && schema.type !== 'boolean' && !mayHoldRecords(schema, map.schemas)
    const idPointer = pointerTo(main.pointer, name)
    if (isId) add(toNoun(entity), { ...main, recordType: NO_FIELDS }, weight, { idPointer })
  }
  return [...outputs.values()]
}
