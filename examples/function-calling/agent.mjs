// A function-calling loop: the model picks from the skill's tools, and the runtime makes the calls.
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import readline from 'node:readline'

const MAX_TURNS = 10
const { OPENAI_API_KEY, OPENAI_MODEL, OPENAI_BASE_URL = 'https://api.openai.com/v1' } = process.env
// functions.json lists every operation. functions-search.json has a few tools that find and run them, for a large API.
const { FUNCTIONS = 'functions.json' } = process.env
const [task, ...runtimeFlags] = process.argv.slice(2)
if (!task || !OPENAI_API_KEY || !OPENAI_MODEL) {
  console.error('Usage: OPENAI_API_KEY=... OPENAI_MODEL=... node agent.mjs "a task" [flags for x-cli-serve]')
  process.exit(2)
}

const skills = path.join(import.meta.dirname, 'skills')
const { tools } = JSON.parse(fs.readFileSync(path.join(skills, 'openai/notes', FUNCTIONS), 'utf8'))
const runtime = spawn(process.execPath, [path.join(skills, 'mcp/notes/scripts/x-cli-serve.mjs'), ...runtimeFlags], {
  stdio: ['pipe', 'pipe', 'inherit'],
})
const replies = readline.createInterface({ input: runtime.stdout })[Symbol.asyncIterator]()

async function askModel(messages) {
  const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${OPENAI_API_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: OPENAI_MODEL, messages, tools }),
  })
  if (!response.ok) throw new Error(`The model API answered ${response.status}: ${await response.text()}`)
  return (await response.json()).choices[0].message
}

/** `call` is `{name, arguments}` as the model wrote it. A refusal goes back to the model, which can mend its call. */
async function callTool(call) {
  runtime.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'model.call', params: call })}\n`)
  const { value: line, done } = await replies.next()
  if (done) throw new Error('The runtime ended.')
  const { result, error } = JSON.parse(line)
  return error ? error.message : result.text
}

async function solve(messages) {
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const message = await askModel(messages)
    if (!message.tool_calls?.length) return message.content
    messages.push(message)
    for (const { id, function: call } of message.tool_calls) {
      console.error(`${call.name} ${call.arguments}`)
      messages.push({ role: 'tool', tool_call_id: id, content: await callTool(call) })
    }
  }
  throw new Error(`No answer after ${MAX_TURNS} turns.`)
}

try {
  console.log(await solve([{ role: 'user', content: task }]))
} finally {
  runtime.stdin.end()
}
