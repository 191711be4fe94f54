import { anything, assertOptions, fields, flag, word } from '@x-cli/util'
import { servedSkillOf } from '../library/runtime.js'
import type { Runtime } from '../library/types.js'
import { listTools, runTool, type ToolDefinition } from '../tools/toolset.js'
import { isApproved, mayNeedConsent, needsConsent } from './approval.js'
import type { AiInputSchema, AiModelOutput, AiTool, AiToolResult, AiToolsOptions } from './types.js'

/** A runtime's tools for the Vercel AI SDK: the same that MCP lists. A failed call is a result, for the model to fix. */
export function toAiTools<Context = unknown>(
  runtime: Runtime<Context>,
  options: AiToolsOptions<Context> = {},
): Record<string, AiTool> {
  assertOptions(
    fields({ context: anything, scripts: flag, tools: word('auto', 'all', 'search') }),
    options,
    'x-cli-serve',
  )
  const toolset = { skill: servedSkillOf(runtime), tools: options.tools, scripts: options.scripts }
  const caller = { door: 'ai', context: options.context } as const
  const { asksClient } = toolset.skill.catalogue
  const createTool = ({ name, title, description, inputSchema }: ToolDefinition): AiTool => ({
    title,
    description,
    inputSchema: createInputSchema(inputSchema),
    // OpenAI's Responses API would otherwise try strict mode, which makes every argument required.
    strict: false,
    ...(mayNeedConsent(toolset, name, caller) && {
      // The SDK asks again before it runs an approved call, and drops it if the answer has changed.
      needsApproval: async (input, call = {}) => isApproved(call) || needsConsent(toolset, name, input, caller),
    }),
    execute: (input, call = {}) =>
      runTool(toolset, name, input ?? {}, {
        ...caller,
        signal: call.abortSignal,
        // Without messages, a program of the owner's calls the tool, and there is no conversation to ask in.
        isApproved: asksClient && call.messages ? isApproved(call) : undefined,
      }),
    toModelOutput: ({ output }) => toModelOutput(output),
  })
  return Object.fromEntries(listTools(toolset, caller).map((tool) => [tool.name, createTool(tool)]))
}

function createInputSchema(schema: Record<string, unknown>): AiInputSchema {
  const jsonSchema = structuredClone(schema)
  const copy = (): Record<string, unknown> => structuredClone(jsonSchema)
  return {
    '~standard': {
      version: 1,
      vendor: 'x-cli',
      validate: (value) => ({ value }),
      jsonSchema: { input: copy, output: copy },
    },
    // What the SDK's `jsonSchema()` makes. It takes that as it is, and would close every open object of a standard schema.
    ...{ [Symbol.for('vercel.ai.schema')]: true, jsonSchema, validate: undefined },
  }
}

function toModelOutput({ text, isError, image }: AiToolResult): AiModelOutput {
  if (!image) return { type: isError ? 'error-text' : 'text', value: text }
  const picture = { type: 'image-data', data: image.base64, mediaType: image.mimeType } as const
  return { type: 'content', value: [{ type: 'text', text }, picture] }
}
