import { docComment, type Ir, literal } from '@x-cli/ir'
import { docText } from './docs.js'
import { toolMethodNames } from './names.js'
import { NO_ARGUMENTS } from './operation-types.js'
import { TOOLS_RUNTIME } from './runtime.js'
import type { SchemaTypes } from './schema-types.js'

const LAYOUT = { indent: '  ', prefix: 'types.' }

/** tools.ts: a typed stub for each workflow and CLI tool. */
export function toolsModule(ir: Ir, types: SchemaTypes): string {
  const members: string[] = []
  const bindings: string[] = []
  for (const [tool, name] of toolMethodNames(ir)) {
    const { properties, required = [] } = tool.input
    const args = Object.keys(properties).length > 0 ? types.render(tool.input, 'request', LAYOUT) : NO_ARGUMENTS
    const data = types.render(tool.output ?? {}, 'response', LAYOUT)
    const signature = `(args${required.length > 0 ? '' : '?'}: ${args}, options?: ToolCallOptions): Promise<ToolResult<${data}>>`
    members.push(`${docComment(docText([tool.description]), '  ')}  ${name}${signature};\n`)
    bindings.push(`    ${name}: (args, options) => server.call(${literal(tool.tool_name)}, args, options),\n`)
  }
  const usesTypes = /^(?! *\/?\*).*\btypes\./m.test(members.join('').replace(/"(?:[^"\\\n]|\\.)*"/g, ''))
  return `${usesTypes ? "import type * as types from './types.js';\n\n" : ''}export interface Tools {
${members.join('')}  /** Stops x-cli-serve, and any tool that is running. A later call starts it again. */
  close(): Promise<void>;
}

/** Workflows and CLI tools, run by x-cli-serve in a child process. Needs Node. */
export function createTools(settings: ToolsOptions): Tools {
  const server = connectTools(settings);
  return {
${bindings.join('')}    close: server.close,
  };
}

${TOOLS_RUNTIME}
`
}
