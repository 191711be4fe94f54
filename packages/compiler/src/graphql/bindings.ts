// `fixed` and `hide` find a named operation's variables by name. This lists the arguments that they would miss.

import type { GraphqlOperation } from '@x-cli/ir'
import { Kind, type ValueNode } from 'graphql'
import type { Chosen } from './selections.js'
import { type Input, listArguments, listInputFields } from './types.js'

export function listBindings(chosen: Chosen[]): Pick<GraphqlOperation, 'renamed' | 'unbound'> {
  const [renamed, unbound] = [new Set<string>(), new Set<string>()]
  for (const { field, node } of chosen) {
    const bound = new Set<string>()
    const follow = (name: string, value: ValueNode, inputs: readonly Input[]): void => {
      const input = inputs.find((each) => each.name === name)
      const inner = input ? listInputFields(input) : []
      if (value.kind === Kind.LIST) for (const item of value.values) follow(name, item, inputs)
      else if (value.kind === Kind.OBJECT) for (const each of value.fields) follow(each.name.value, each.value, inner)
      else if (value.kind !== Kind.VARIABLE) unbound.add(name)
      else {
        ;(value.name.value === name ? bound : renamed).add(name)
        // A rule finds the fields of a variable under any name of that variable.
        for (const each of inner) bound.add(each.name)
      }
      if (value.kind === Kind.OBJECT && holdsVariable(value, name)) bound.add(name)
      else if (value.kind === Kind.OBJECT && holdsVariable(value)) renamed.add(name)
    }
    for (const { name, value } of node.arguments ?? []) follow(name.value, value, field.args)
    for (const { name } of listArguments(field)) if (!bound.has(name)) unbound.add(name)
  }
  return { renamed: [...renamed], unbound: [...unbound] }
}

/** With a name, only as an equality such as `tenantId: { eq: $tenantId }`. */
function holdsVariable(value: ValueNode, name?: string): boolean {
  if (value.kind === Kind.VARIABLE) return !name || value.name.value === name
  if (value.kind === Kind.LIST) return value.values.some((item) => holdsVariable(item, name))
  if (value.kind !== Kind.OBJECT) return false
  const fields = value.fields.filter((field) => !name || /^_?eq(uals?(To)?)?$/.test(field.name.value))
  return fields.some((field) => holdsVariable(field.value, name))
}
