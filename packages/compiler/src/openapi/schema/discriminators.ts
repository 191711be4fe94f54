import { refName, resolve, type Schema, type Schemas } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import { at, type DocNode, fieldsOf, itemsOf, membersOf } from '../../load/doc-node.js'
import type { Reader } from '../reader.js'
import { declaredSchemas } from './names.js'
import { familyOf } from './overrides.js'
import type { SchemaStore } from './store.js'
import { fitted } from './values.js'

interface Discriminator {
  property: string
  /** The values that select a schema, by the IR's `$ref` to it. */
  values: Map<string, string[]>
  parent: DocNode
  store: SchemaStore
}

/**
 * The IR has no `discriminator`, so each is spelt out: a parent becomes the union of its children, and each branch
 * says which value selects it.
 */
export function applyDiscriminators(store: SchemaStore): void {
  // The list grows while children are converted.
  for (const { schema, node, holder } of store.discriminators) {
    const written = at(holder, 'discriminator')
    const property = store.reader.text(typeof written.value === 'string' ? written : at(written, 'propertyName'))
    if (property === null) continue
    const values = readMapping(at(written, 'mapping'), store)
    const branches = schema.oneOf ?? schema.anyOf ?? childrenOf(node, values, store, holder !== node)
    store.convertWaiting()
    if (branches.length === 0) continue
    delete schema.oneOf
    // The value picks the branch, so it is no fault that several would fit.
    schema.anyOf = branches.map((branch) => labelled(branch, { property, values, parent: node, store }))
  }
  store.discriminators.length = 0
}

function readMapping(mapping: DocNode, store: SchemaStore): Map<string, string[]> {
  const values = new Map<string, string[]>()
  for (const entry of membersOf(mapping)) {
    if (store.reader.text(entry) === null) continue
    const target = declaredByName(store.reader).get(entry.value) ?? store.reader.target(entry, 'warn')
    const ref = target && store.refer(target)
    if (ref) values.set(ref, [...(values.get(ref) ?? []), entry.key])
  }
  return values
}

const declaredByName = memoize(
  (reader: Reader) => new Map<unknown, DocNode>(declaredSchemas(reader).map((node) => [node.key, node])),
)

/** The declared schemas that extend each schema through `allOf`. */
const heirsIn = memoize((reader: Reader) => {
  const heirs = new Map<unknown, DocNode[]>()
  const targetOf = (node: DocNode): DocNode => reader.references.peek(node) ?? node
  for (const heir of declaredSchemas(reader).map(targetOf)) {
    const parts = itemsOf(at(heir, 'allOf'))
    for (const { value: parent } of parts.map(targetOf)) {
      if (!heirs.has(parent)) heirs.set(parent, [])
      heirs.get(parent)?.push(heir)
    }
  }
  return heirs
})

function descendantsOf(parent: DocNode, reader: Reader): DocNode[] {
  const family = new Map([[parent.value, parent]])
  for (const member of family.keys()) {
    for (const heir of heirsIn(reader).get(member) ?? []) family.set(heir.value, heir)
  }
  return [...family.values()].slice(1)
}

/** The branches of a parent that lists none: what its mapping names, all that extends it, and without one, itself. */
function childrenOf(
  parent: DocNode,
  values: Discriminator['values'],
  store: SchemaStore,
  isSubclass: boolean,
): Schema[] {
  // A parent's discriminator is often repeated in each child.
  const isOwnChild = store.has(parent.value) && values.has(store.refer(parent))
  if (isOwnChild && fieldsOf(parent).allOf) return []
  const heirs = descendantsOf(parent, store.reader)
  if (values.size === 0 && heirs.length > 0) heirs.push(parent)
  const refs = [...values.keys(), ...heirs.map((heir) => store.refer(heir))]
  // A class in the middle of a hierarchy maps only its children, but has values of its own.
  if (isSubclass && refs.length > 0 && store.has(parent.value)) refs.unshift(store.refer(parent))
  return [...new Set(refs)].map(($ref) => ({ $ref }))
}

function labelled(branch: Schema, { property, values, parent, store }: Discriminator): Schema {
  if (branch.$ref === undefined) return branch
  const field = fieldOf(branch, property, store.named)
  if (field.const !== undefined || field.enum?.length === 1) return branch
  const name = refName(branch.$ref)
  const origin = store.origins.get(name) as DocNode
  const mapped = values.get(branch.$ref)?.map((value) => fitted(value, field.type) ?? value)
  if (!mapped && (field.enum || !origin.key)) return branch
  // Without a mapping the value should be the schema's name, but backends often differ, so that is only a hint.
  const label = { properties: { [property]: mapped ? { enum: mapped } : { examples: [origin.key] } } }

  // A child needs the value also where it is used alone, unless it would bind children of its own.
  const heirs = heirsIn(store.reader)
  if (heirs.has(origin.value) || !heirs.get(parent.value)?.some(({ value }) => value === origin.value)) {
    return { allOf: [branch, label] }
  }
  const child = store.named[name] as Schema
  child.allOf = [...(child.$ref ? [{ $ref: child.$ref }] : []), ...(child.allOf ?? []), label]
  delete child.$ref
  return branch
}

/** What the branch and the schemas that it extends say of a field, the nearest having the last word. */
function fieldOf(branch: Schema, property: string, named: Schemas): Schema {
  const fields = familyOf(branch, named).map(({ properties }) => resolve(own(properties, property) ?? {}, named))
  return Object.assign({}, ...fields.reverse())
}
