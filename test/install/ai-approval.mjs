// Run beside the real AI SDK: a scripted model makes each call, and a user answers each request for approval.
import { generateText } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { toAiTools } from 'x-cli-serve/ai'
import { loadSkill } from 'x-cli-serve/node'
import { createRuntime } from 'x-cli-serve/runtime'

const usage = { inputTokens: { total: 0 }, outputTokens: { total: 0 } }
const modelThatSays = (content) =>
  new MockLanguageModelV3({ doGenerate: { content, finishReason: { unified: 'tool-calls' }, usage, warnings: [] } })

const changes = []
const runtime = createRuntime({
  skill: await loadSkill(process.argv[2]),
  baseUrl: 'http://127.0.0.1:9',
  fetch: () => Response.json({}),
  audit: ({ effect, path, consent }) => effect !== 'read' && path && changes.push(`${path} ${consent}`),
})

async function converse([toolName, input, approved]) {
  const tools = toAiTools(runtime, { scripts: true, tools: toolName === 'call' ? 'search' : 'all' })
  const messages = [{ role: 'user', content: 'Tidy up.' }]
  const call = { type: 'tool-call', toolCallId: 'c1', toolName, input: JSON.stringify(input) }
  const { content, response } = await generateText({ model: modelThatSays([call]), tools, messages })
  const { approvalId } = content.find(({ type }) => type === 'tool-approval-request') ?? {}
  const unasked = changes.splice(0)
  if (!approvalId) return { unasked }
  const answer = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved }] }
  await generateText({ model: modelThatSays([]), tools, messages: [...messages, ...response.messages, answer] })
  return { unasked, answered: changes.splice(0) }
}

const results = []
for (const turn of JSON.parse(process.argv[3])) results.push(await converse(turn))
console.log(JSON.stringify(results))
await runtime.close()
