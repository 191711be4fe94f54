import { generateText, stepCountIs } from 'ai'
import { toAiTools } from 'x-cli-serve/ai'
import { loadSkill } from 'x-cli-serve/node'
import { createRuntime } from 'x-cli-serve/runtime'
import { model } from './model.js'

const runtime = createRuntime<{ user: string }>({
  skill: await loadSkill('skill'),
  baseUrl: 'http://127.0.0.1:3000',
  // Stands in for the backend. Without it, requests go to `baseUrl`.
  fetch: () => Response.json({ id: 7, status: 'shipped' }),
  audit: ({ context, id, status, error }) => console.log(`${context?.user} called ${id}: ${status ?? error}`),
})

const { text } = await generateText({
  model,
  tools: toAiTools(runtime, { context: { user: 'ada' } }),
  stopWhen: stepCountIs(5),
  prompt: 'Where is order seven?',
})
console.log(text)
await runtime.close()
