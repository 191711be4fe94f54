import { findIdField, foldName, type IdParam, idNameOf, listIdNames, type Schemas, toNoun } from '@x-cli/ir'
import { type Entity, innerEntitiesIn, pointerTo } from './entities.js'

/** Where an entity holds its own id, in the form that is wanted. Empty without good evidence. */
export function locateOwnId(entity: Entity, param: IdParam, noun: string, schemas: Schemas): string[] {
  const names = listIdNames(entity.recordType, param, [noun, ...entity.nouns], schemas)
  if (entity.recordType.fields.size === 0) return entity.many ? [] : [...new Set(names)]
  const field = findIdField(entity.recordType, names, schemas)
  const beside = entity.outerId && names.includes('id') ? [entity.outerId] : []
  return field ? [pointerTo(entity.pointer, field), ...beside] : beside
}

/** Where an entity holds the id of another, such as the one that it belongs to. */
export function locateForeignId(entity: Entity, param: IdParam, noun: string, schemas: Schemas): string[] {
  const { entity: named, key } = idNameOf(param.name)
  const owned = [named, noun].filter(Boolean).map((owner) => foldName(owner) + key)
  const field = findIdField(entity.recordType, named ? [foldName(param.name), ...owned] : owned, schemas)
  if (field) return [pointerTo(entity.pointer, field)]
  const inner = innerEntitiesIn(schemas)(entity.recordType)
  const holder = inner.find(({ many, nouns }) => !many && nouns[0] === (toNoun(named) || noun))
  return holder ? locateOwnId(holder, param, noun, schemas).map((pointer) => entity.pointer + pointer) : []
}
