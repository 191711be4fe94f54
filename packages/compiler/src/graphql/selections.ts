// The reply of a named operation: exactly the fields that it selects, under their aliases.

import { type Schema, type SelectedField, TYPENAME } from '@x-cli/ir'
import {
  type DocumentNode,
  type FieldNode,
  type GraphQLCompositeType,
  type GraphQLObjectType,
  getNamedType,
  isAbstractType,
  isCompositeType,
  isObjectType,
  isUnionType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql'
import { isList } from './results.js'
import { describe, type Field, type TypeStore } from './types.js'

export interface Chosen extends SelectedField {
  field: Field
  node: FieldNode
  isInList: boolean
}

/** One mention of a field, with the type on which it stands. */
interface Use {
  node: FieldNode
  holder: GraphQLCompositeType
  /** No directive, and no fragment on a narrower type, may leave it out. */
  isSure: boolean
}

type Outer = Omit<Chosen, 'field' | 'node'>

export function readSelections(
  operation: OperationDefinitionNode,
  { definitions }: DocumentNode,
  root: GraphQLObjectType,
  types: TypeStore,
): { output: Schema; chosen: Chosen[] } {
  const { schema } = types
  const fragments = definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION)
  const chosen: Chosen[] = []

  function listUses(set: SelectionSetNode | undefined, holder: GraphQLCompositeType, isOuterSure: boolean): Use[] {
    return (set?.selections ?? []).flatMap((node) => {
      const isSure = isOuterSure && !node.directives?.length
      if (node.kind === Kind.FIELD) return { node, holder, isSure }
      const fragment =
        node.kind === Kind.INLINE_FRAGMENT ? node : fragments.find(({ name }) => name.value === node.name.value)
      const on = (schema.getType(fragment?.typeCondition?.name.value ?? '') ?? holder) as GraphQLCompositeType
      const inner = isObjectType(holder) ? holder : on
      return listUses(fragment?.selectionSet, inner, isSure && inner === holder)
    })
  }

  function convertUses(uses: Use[], outer: Outer): Schema {
    const keyOf = ({ node }: Use): string => (node.alias ?? node.name).value
    const groups = [...new Set(uses.map(keyOf))].map((key) => ({ key, same: uses.filter((use) => keyOf(use) === key) }))
    return {
      type: 'object',
      properties: Object.fromEntries(groups.map(({ key, same }) => [key, convertField(key, same, outer)])),
      required: groups.filter(({ same }) => same.some(({ isSure }) => isSure)).map(({ key }) => key),
    }
  }

  /** Members of a union may give one key to different fields, so each is followed by itself. */
  function convertField(key: string, uses: Use[], outer: Outer): Schema {
    const findField = ({ node, holder }: Use): Field | undefined =>
      isUnionType(holder) ? undefined : holder.getFields()[node.name.value]
    const anyOf = [...new Set(uses.map(findField))].map((field): Schema => {
      const same = uses.filter((use) => findField(use) === field)
      const { holder, node } = same[0] as Use
      if (!field) return node.name.value === TYPENAME ? { type: 'string' } : {}
      const members = isAbstractType(holder) ? schema.getPossibleTypes(holder) : []
      const place = {
        keys: [...outer.keys, key],
        names: [...outer.names, field.name],
        holders: [...outer.holders, [holder, ...members].map(({ name }) => name)],
      }
      chosen.push({ ...place, field, node, isInList: outer.isInList })
      const [named, description] = [getNamedType(field.type), describe(field)]
      const inner = isCompositeType(named)
        ? convertUses(
            same.flatMap((use) => listUses(use.node.selectionSet, named, use.isSure || same.length === 1)),
            { ...place, isInList: outer.isInList || isList(field.type) },
          )
        : undefined
      return { ...types.convert(field.type, inner), ...(description && { description }) }
    })
    return anyOf.length > 1 ? { anyOf } : (anyOf[0] as Schema)
  }

  const start = { keys: [], names: [], holders: [], isInList: false }
  return { output: convertUses(listUses(operation.selectionSet, root, true), start), chosen }
}
