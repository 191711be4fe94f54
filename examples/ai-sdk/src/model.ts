// A scripted model, so that the example needs no key. It makes a slip, reads the error, mends its call and answers.
import { MockLanguageModelV3 } from 'ai/test'

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
}

export const model = new MockLanguageModelV3({
  async doGenerate({ prompt, tools = [] }) {
    const [result] = prompt.flatMap((message) => (message.role === 'tool' ? message.content : [])).slice(-1)
    const output = result?.type === 'tool-result' ? result.output : undefined
    if (output?.type === 'text') {
      const content = [{ type: 'text' as const, text: `Order 7 is ${JSON.parse(output.value).data.status}.` }]
      return { content, finishReason: { unified: 'stop', raw: undefined }, usage, warnings: [] }
    }
    const input = JSON.stringify({ id: output ? 7 : 'seven' })
    const content = [{ type: 'tool-call' as const, toolCallId: String(prompt.length), toolName: tools[0].name, input }]
    return { content, finishReason: { unified: 'tool-calls', raw: undefined }, usage, warnings: [] }
  },
})
