// The records in a reply, with what each is called.
import {
  describesRecords,
  EACH_ITEM,
  findRecord,
  foldKey,
  foldName,
  idNameOf,
  isBareWrapper,
  type RecordType,
  type Role,
  readRecordType,
  refName,
  type Schema,
  type Schemas,
  toNoun,
  typeNoun,
  UNDESCRIBED,
  WRAPPER_NAMES,
} from '@x-cli/ir'
import { cached, joinPointer, memoize } from '@x-cli/util'

/** A record in a reply, or each of a list of them. */
export interface Entity {
  recordType: RecordType
  /** Where it lies in the reply, or in the record that holds it. */
  pointer: string
  many: boolean
  /** What its field and its schema call it. */
  nouns: string[]
  /** The pointer of an `id` that stands beside it in its wrapper, as in `{id, result}`. */
  outerId?: string
  /** What it may be, where its schema is a union. */
  branches?: Pick<Entity, 'recordType' | 'nouns'>[]
}

const MAX_INNER = 16
const MAX_BRANCHES = 4
export const NO_FIELDS: RecordType = { fields: new Map() }

export const pointerTo = (pointer: string, name: string): string => pointer + joinPointer([name])

/** What a reply is about, without its wrappers. */
export function readMainEntity({ endpoint, wrapper = [], many }: Role, schemas: Schemas): Entity {
  const root = { pointer: '', nouns: [] }
  return readEntity(endpoint.output ?? UNDESCRIBED, wrapper, !!many, root, schemas)
}

/** The records in a record's fields. */
export const innerEntitiesIn = memoize((schemas: Schemas) =>
  cached((recordType: RecordType): Entity[] => {
    const entities: Entity[] = []
    for (const { name, schema } of recordType.fields.values()) {
      if (entities.length === MAX_INNER) break
      if (!describesRecords(schema, schemas)) continue
      const noun = toNoun(name)
      const { keys, many } = findRecord(schema, noun, schemas)
      const entity = readEntity(schema, keys, many, { pointer: pointerTo('', name), nouns: [noun] }, schemas)
      if (hasIdentity(entity.recordType)) entities.push(entity)
    }
    return entities
  }),
)

function readEntity(
  root: Schema,
  keys: string[],
  many: boolean,
  outer: Pick<Entity, 'pointer' | 'nouns'>,
  schemas: Schemas,
): Entity {
  let [schema, { pointer, nouns }] = [root, outer]
  let outerId: string | undefined
  for (const key of keys) {
    const { fields } = readRecordType(schema, schemas)
    const id = many ? undefined : fields.get('id')
    outerId = id && pointerTo(pointer, id.name)
    pointer = pointerTo(pointer, key)
    if (!WRAPPER_NAMES.includes(foldKey(key))) nouns = [toNoun(key)]
    schema = fields.get(foldKey(key))?.schema ?? UNDESCRIBED
  }
  if (many) [schema, pointer] = [readRecordType(schema, schemas).items ?? UNDESCRIBED, `${pointer}/${EACH_ITEM}`]
  const recordType = readRecordType(schema, schemas)
  if (!many && isBareWrapper(recordType.fields)) return { recordType: NO_FIELDS, pointer, many, nouns: [], outerId }
  const branches = (schema.oneOf ?? schema.anyOf)
    ?.filter(({ $ref }) => $ref)
    .slice(0, MAX_BRANCHES)
    .map((branch) => ({ recordType: readRecordType(branch, schemas), nouns: listTypeNouns(branch) }))
  return { recordType, pointer, many, nouns: [...nouns, ...listTypeNouns(schema)], outerId, branches }
}

const hasIdentity = ({ fields }: RecordType): boolean =>
  fields.has('id') || fields.has('login') || [...fields.values()].some(({ name }) => idNameOf(name).key !== '')

function listTypeNouns(schema: Schema): string[] {
  const ref = schema.$ref ?? (schema.allOf ?? schema.anyOf ?? schema.oneOf)?.find((part) => part.$ref)?.$ref
  const noun = ref && typeNoun(refName(ref))
  return noun ? [noun] : []
}

const overlapsWith = memoize((one: RecordType) =>
  cached((other: RecordType): number => {
    const [smaller, larger] = one.fields.size < other.fields.size ? [one, other] : [other, one]
    let shared = 0
    for (const name of smaller.fields.keys()) if (larger.fields.has(name)) shared++
    return shared && shared / smaller.fields.size
  }),
)

/** The share of the smaller type's fields that the other has too. */
export const overlap = (one: RecordType, other: RecordType): number => (one === other ? 1 : overlapsWith(one)(other))

export const hasId = ({ fields }: RecordType): boolean => fields.has('id') || fields.has('uuid') || fields.has('gid')

/** Also where the id is named after the entity, as a job's `jobId` is. */
export const hasIdOf = (recordType: RecordType, nouns: string[]): boolean =>
  hasId(recordType) || nouns.some((noun) => recordType.fields.has(`${foldName(noun)}id`))
