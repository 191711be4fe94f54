// A protocol has no paths to go by, so what follows a call is what else is done with its type of record.
import { EACH_ITEM, type Endpoint, findRole, type Ir, type Relation } from '@x-cli/ir'

export function inferByType(ir: Ir, endpoint: Endpoint): Relation[] {
  const { resource, action, wrapper = [], many } = findRole(ir, endpoint)
  return resource.operations
    .filter((other) => other.tool !== endpoint.id && other.action !== 'run')
    .filter((other) => action !== 'delete' || other.action === 'list')
    .map(({ tool: id, action: next, id_arg, id_field }): Relation => {
      if (next === 'list' && !many && action !== 'create') return { id, finder: 'also' }
      if (!id_arg || !id_field) return { id }
      const place = many ? [wrapper[0] ?? [], EACH_ITEM, endpoint.nodes?.slice(1) ?? []].flat() : wrapper
      const pointers = [`/${[...place, id_field].join('/')}`]
      const key = id_arg.join('/')
      return id_arg.length === 1 ? { id, from: { [key]: pointers } } : { id, nested_from: { [`/${key}`]: pointers } }
    })
}
