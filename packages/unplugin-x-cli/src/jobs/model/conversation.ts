// A model works on one request, with the tools and instructions that an MCP host would give it.

import { type CallContext, instructions, listTools, type ObservedCall, runTool, type Toolset } from '@x-cli/runtime'
import type { LanguageModelUsage, ModelMessage, ToolSet } from 'ai'
import type { Access } from '../runtime.js'
import { describeEndpointError, type Model } from './endpoint.js'

export interface ConversationOptions {
  turns: number
  /** In seconds. */
  trialTimeout: number
  scripts: boolean
  signal?: AbortSignal
}

/** One of the model's tool calls. */
export interface Step {
  name: string
  input: unknown
  text: string
  isError: boolean
  /** The skill's tools that it reached, also from inside a script. */
  calls: ObservedCall[]
}

export interface Conversation {
  system: string
  tools: string[]
  messages: ModelMessage[]
  steps: Step[]
  turns: number
  /** Absent where the endpoint did not count every turn. */
  tokens?: { input: number; output: number }
  mockIgnored: Set<string>
  /** The model's last message. Absent where it did not finish. */
  reply?: string
  /** Why the conversation says nothing about the model. */
  error?: string
}

export async function converse(
  endpoint: Model,
  { skill, context }: Access,
  prompt: string,
  options: ConversationOptions,
): Promise<Conversation> {
  const { sdk, model } = endpoint
  const toolset: Toolset = { skill, scripts: options.scripts, offered: new Set() }
  const [steps, mockIgnored]: [Step[], Set<string>] = [[], new Set()]
  // A job with `confirm` agrees before any user is asked. This user declines, so the model's own `_confirm` is no consent.
  const caller: CallContext = { ...context, door: 'mcp', mockIgnored, elicit: async () => ({ action: 'decline' }) }
  const tools = createTools(endpoint, toolset, caller, steps)
  const system = instructions(toolset)
  const messages: ModelMessage[] = [{ role: 'user', content: prompt }]
  const talk: Conversation = {
    system,
    tools: Object.keys(tools),
    messages,
    steps,
    turns: 0,
    tokens: { input: 0, output: 0 },
    mockIgnored,
  }
  const timeUp = AbortSignal.timeout(options.trialTimeout * 1000)
  const abortSignal = AbortSignal.any([timeUp, options.signal ?? []].flat())
  try {
    while (talk.turns < options.turns) {
      const turn = await sdk.generateText({ model, system, messages, tools, abortSignal })
      talk.turns++
      messages.push(...turn.response.messages)
      talk.tokens = addTokens(talk.tokens, turn.usage)
      if (turn.finishReason === 'length' || turn.finishReason === 'error')
        return { ...talk, error: `The model's endpoint broke off its reply, for the reason "${turn.finishReason}".` }
      for (const { invalid, toolName, input: given, error } of turn.toolCalls)
        if (invalid) steps.push({ name: toolName, input: given, text: String(error), isError: true, calls: [] })
      if (turn.toolCalls.length > 0) continue
      return turn.text.trim() || steps.length > 0
        ? { ...talk, reply: turn.text }
        : { ...talk, error: "The model's endpoint gave neither a text nor a tool call." }
    }
    return talk
  } catch (error) {
    const late = `The trial took more than ${options.trialTimeout} s (--trial-timeout).`
    return { ...talk, error: timeUp.aborted ? late : describeEndpointError(endpoint, error) }
  }
}

const addTokens = (
  sum: Conversation['tokens'],
  { inputTokens, outputTokens = 0 }: LanguageModelUsage,
): Conversation['tokens'] =>
  sum && inputTokens ? { input: sum.input + inputTokens, output: sum.output + outputTokens } : undefined

/** A call gets no abort signal: a write under way must end, so that it can be counted and undone. */
function createTools({ sdk }: Model, toolset: Toolset, caller: CallContext, steps: Step[]): ToolSet {
  const entries = listTools(toolset, caller).map(({ name, description, inputSchema }) => {
    async function execute(input: unknown): Promise<string> {
      const calls: ObservedCall[] = []
      const { text, isError } = await runTool(toolset, name, input ?? {}, {
        ...caller,
        onCall: (call) => calls.push(call),
      })
      steps.push({ name, input, text, isError, calls })
      return text
    }
    return [name, { description, inputSchema: sdk.jsonSchema(inputSchema), execute }]
  })
  return Object.fromEntries(entries)
}
