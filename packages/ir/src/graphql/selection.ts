// From the paths of `_select` to a selection set. Only names that the schema has are written, never a caller's text.

import { didYouMean, foldSpelling, own } from '@x-cli/util'
import { CallError } from '../errors.js'
import type { Endpoint } from '../model.js'
import { SELECT_ARG } from '../reserved.js'
import { resolve, type Schema, type Schemas } from '../schema.js'

type Path = string[]
export type SelectedFields = Map<string, Selected>

export interface Selected {
  schema: Schema
  /** Absent for a scalar or an enum. */
  fields?: SelectedFields
  /** The further fields of each member of a union or an interface, by its name. */
  members?: Map<string, SelectedFields>
  /** A connection whose caller did not ask whether it has more pages. */
  mayBeCut?: true
}

export const TYPENAME = '__typename'
const TYPENAME_FIELD: Selected = { schema: { type: 'string' } }
/** GitHub's `Node` has hundreds of members, whose own fields are asked for only by name. */
const MAX_USUAL_MEMBERS = 20
const MAX_FIELDS = 20_000

/** The named type behind lists and null. */
function findNamedType(schema: Schema, schemas: Schemas): Schema {
  const inner = schema.items ?? (schema.anyOf?.[1]?.type === 'null' ? schema.anyOf[0] : undefined)
  return inner ? findNamedType(inner, schemas) : resolve(schema.$ref ? { $ref: schema.$ref } : schema, schemas)
}

const isLeaf = ({ properties, anyOf }: Schema): boolean => !properties && !anyOf
const needsArguments = (field: Schema): boolean => field['x-arguments']?.some((name) => name.endsWith('!')) ?? false

/** Undefined for a type that is no Relay connection. */
function findNodesPath({ properties = {} }: Schema, schemas: Schemas): Path | undefined {
  const has = (field: Schema | undefined, name: string): boolean =>
    Boolean(field && findNamedType(field, schemas).properties?.[name])
  if (!has(properties.pageInfo, 'hasNextPage')) return undefined
  return properties.nodes ? ['nodes'] : has(properties.edges, 'node') ? ['edges', 'node'] : undefined
}

/** The first of these arguments that a rule of the tool names. */
export const findRuledArgument = ({ rules }: Endpoint, names: string[] = [], rule?: 'fixed'): string | undefined =>
  names.find((name) =>
    rules?.guards?.some(
      (guard) => (!rule || 'value' in guard) && foldSpelling(guard.name.split('.').at(-1) ?? '') === foldSpelling(name),
    ),
  )

/** What a call of a root field asks for. Throws a CallError for a path that cannot be asked for. */
export function planSelection(tool: Endpoint, given: Path[], schemas: Schemas): Selected {
  let count = 0
  const refuse = (fault: string): CallError =>
    new CallError('INVALID_ARGUMENTS', `${SELECT_ARG} ${fault} Nothing was sent.`)
  const findFixed = (field: Schema): string | undefined => findRuledArgument(tool, field['x-arguments'], 'fixed')

  function selectFields(holder: Schema, paths: Path[], isUsual: boolean, trail: Path, shared = {}): SelectedFields {
    const fields: SelectedFields = new Map()
    for (const [name, field] of Object.entries(holder.properties ?? {})) {
      if (name === TYPENAME || Object.hasOwn(shared, name)) continue
      const inner = paths.filter(([first]) => first === name).map((path) => path.slice(1))
      const [place, fixed] = [[...trail, name], findFixed(field)]
      if (inner.length === 0) {
        if (isUsual && !fixed && !needsArguments(field) && isLeaf(findNamedType(field, schemas)))
          fields.set(name, { schema: field })
      } else if (needsArguments(field)) {
        throw refuse(`cannot give ${place.join('.')}, which needs arguments. A named operation can.`)
      } else if (fixed) {
        const message = `${place.join('.')} takes "${fixed}", which a rule fixes and ${SELECT_ARG} cannot set. Nothing was sent.`
        throw new CallError('NOT_ALLOWED', message, { rule: 'fixed' })
      } else fields.set(name, select(field, inner, place))
    }
    count += fields.size
    if (count > MAX_FIELDS) throw refuse(`asks for more than ${MAX_FIELDS} fields.`)
    return fields
  }

  function select(schema: Schema, written: Path[], trail: Path): Selected {
    const type = findNamedType(schema, schemas)
    if (isLeaf(type)) return { schema }
    const named = written.map((path) => removeListSteps(path))
    const isUsual = named.some((path) => path.length === 0)
    const paths = named.filter((path) => path.length > 0)
    const members = type.anyOf?.map((member) => resolve(member, schemas)) ?? []
    const known = [TYPENAME, ...[type, ...members].flatMap(({ properties = {} }) => Object.keys(properties))]
    const [unknown] = paths.find(([first = '']) => !known.includes(first)) ?? []
    if (unknown !== undefined) {
      const advice = didYouMean(unknown, known) || ` The fields are ${[...new Set(known)].slice(1, 41).join(', ')}.`
      throw refuse(`names ${JSON.stringify([...trail, unknown].join('.'))}, and there is no such field.${advice}`)
    }

    const asks = (...names: string[]): boolean => paths.some(([first = '']) => names.includes(first))
    const nodes = findNodesPath(type, schemas)
    const mayBeCut = nodes && trail.length > 0 && !asks('pageInfo') && (isUsual || asks('nodes', 'edges'))
    if (nodes && isUsual) paths.push(nodes, ['pageInfo'])
    if (mayBeCut) paths.push(['pageInfo', 'hasNextPage'])
    const fields = selectFields(type, paths, isUsual, trail)
    if (fields.size === 0 || members.length > 0 || asks(TYPENAME)) fields.set(TYPENAME, TYPENAME_FIELD)
    const areUsual = isUsual && (!type.properties || members.length <= MAX_USUAL_MEMBERS)
    const byMember = members.map((member): [string, SelectedFields] => [
      String(member.properties?.[TYPENAME]?.const),
      selectFields(member, paths, areUsual, trail, type.properties),
    ])
    return { schema, fields, members: new Map(byMember), ...(mayBeCut && { mayBeCut }) }
  }

  const { nodes, protocol: { usual = [], always = [] } = {} } = tool
  const root = tool.output ?? {}
  const { properties = {} } = findNamedType(root, schemas)
  const paths = (given.length > 0 ? given : [[]]).flatMap((written) => {
    // A path may begin at the envelope's `data`, or at a connection's node.
    const path = removeListSteps(written[0] === 'data' && !own(properties, 'data') ? written.slice(1) : written)
    if (path.length === 0) return [[], ...usual]
    return [nodes && !own(properties, path[0] as string) ? [...nodes, ...path] : path]
  })
  return select(root, [...paths, ...always], [])
}

/** An index or `*` picks among what came, and asks for nothing. */
const removeListSteps = (path: Path): Path => path.filter((step) => !/^(\d+|\*)$/.test(step))

/** Members may give one name to fields of different types, which GraphQL allows only under aliases. */
export function writeSelection({ fields, members = new Map() }: Selected): string {
  if (!fields) return ''
  const counts = new Map<string, number>()
  for (const own of members.values()) for (const name of own.keys()) counts.set(name, (counts.get(name) ?? 0) + 1)
  const write = (all: SelectedFields, alias = ''): string[] =>
    [...all].map(
      ([name, field]) => `${(counts.get(name) ?? 0) > 1 ? `${alias}${name}: ` : ''}${name}${writeSelection(field)}`,
    )
  const fragments = [...members]
    .filter(([, own]) => own.size > 0)
    .map(([type, own], at) => `... on ${type} { ${write(own, `xcli${at}_`).join(' ')} }`)
  return ` { ${[...write(fields), ...fragments].join(' ')} }`
}

/** The selections of one field: its type's own, or else one for each member that has it. */
export const listSelected = ({ fields, members }: Selected, name: string): Selected[] =>
  [fields, ...(members?.values() ?? [])].flatMap((each) => each?.get(name) ?? [])
