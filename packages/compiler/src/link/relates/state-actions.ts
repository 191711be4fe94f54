// An action with `availableWhen` may follow every reply that holds its record. The runtime then looks at that record.

import {
  EACH_ITEM,
  type Endpoint,
  findRole,
  type Ir,
  type Relation,
  type Role,
  resolve,
  type Schema,
  schemaAt,
  shapeOf,
  toolById,
  toolsOf,
} from '@x-cli/ir'
import { joinPointer } from '@x-cli/util'

/** By the id of the operation that they follow. */
export function findStateActions(ir: Ir): Map<string, Relation[]> {
  const actions = new Map<string, Relation[]>()
  for (const tool of toolsOf(ir)) {
    for (const { read: id, args } of tool.rules?.available_when ?? []) {
      const read = findRole(ir, toolById(ir, id) as Endpoint)
      const idPath = args.find(({ to }) => to.join() === read.id_arg?.join())?.from
      const record = findRecordSchema(ir, read)
      for (const source of Object.values(ir.endpoints).map((endpoint) => findRole(ir, endpoint))) {
        const isSameRecord = source.resource === read.resource || (record && findRecordSchema(ir, source) === record)
        if (!isSameRecord || source.tool === tool.id || source.action === 'delete') continue
        const place = joinPointer([
          ...(source.wrapper ?? []),
          ...(source.many ? [EACH_ITEM] : []),
          read.id_field ?? 'id',
        ])
        const from = idPath &&
          read.id_field &&
          !idPath.includes(EACH_ITEM) &&
          idPath.length <= 2 && { [idPath.join('/')]: [place] }
        actions.set(source.tool, [...(actions.get(source.tool) ?? []), { id: tool.id, ...(from && { from }) }])
      }
    }
  }
  return actions
}

/** Two replies hold one kind of record if both refer to one schema. */
function findRecordSchema({ schemas }: Ir, { endpoint, wrapper = [], many }: Role): Schema | undefined {
  const held = schemaAt(endpoint.output, wrapper, schemas)
  const record = many ? shapeOf(held, schemas).items : held
  return record?.$ref === undefined ? undefined : resolve({ $ref: record.$ref }, schemas)
}
