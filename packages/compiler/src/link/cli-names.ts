import type { CliTool, Ir } from '@x-cli/ir'
import { at, fieldsOf, itemsOf, rootOf, whereOf } from '../load/doc-node.js'
import type { Reporter, SourceFile } from '../problems/problem.js'

/** A request names any tool by its id or its tool name, so a CLI tool may share neither with an endpoint. */
export function checkNamesAreFree(tools: CliTool[], files: SourceFile[], { endpoints }: Ir, reporter: Reporter): void {
  const taken = new Set(Object.values(endpoints).flatMap(({ id, tool_name }) => [id, tool_name]))
  const written = files.flatMap((file) => itemsOf(at(rootOf(file), 'tools')))
  for (const { id, tool_name } of tools) {
    const clash = [id, tool_name].find((name) => taken.has(name))
    if (clash === undefined) continue
    const node = written.find((tool) => fieldsOf(tool).name === id)
    reporter.error('duplicate-name', `There is already an endpoint named "${clash}".`, node && whereOf(node))
  }
}
