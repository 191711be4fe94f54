import { type Callable, type Endpoint, findRole, type Ir, type Schema, schemaAt, shapeOf } from '@x-cli/ir'

/** For a PUT, the schemas of what may have been read from its resource. Any other call sends nothing back. */
export function listEchoes(ir: Ir, tool: Callable): Schema[] | undefined {
  const endpoint = tool as Endpoint
  if (endpoint.method !== 'PUT') return undefined
  const operations = findRole(ir, endpoint)?.resource.operations ?? []
  return operations.flatMap(({ tool: id, action, wrapper = [], many }) => {
    const output =
      (id === tool.id || action === 'read' || action === 'list') && (ir.endpoints[id] ?? ir.workflow_only?.[id])?.output
    if (!output) return []
    const record = schemaAt(output, wrapper, ir.schemas)
    return many ? [record, shapeOf(record, ir.schemas).items ?? {}] : [output, record]
  })
}
