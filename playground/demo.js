// Plays an agent: a real MCP client calls the built skill, and what a model would write is written out here.
import { spawn } from 'node:child_process'
import path from 'node:path'
import readline from 'node:readline'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'

const HAND_OVER = `const open = await api.listTasks.all({ status: 'open' })
const erins = open.filter((task) => task.assignee === 'erin')
for (const { id } of erins) await api.updateTask({ taskId: id, body: { assignee: 'ada' } })
return { open: open.length, handedOver: erins.length }`

const skills = path.join(import.meta.dirname, 'dist/skills')
const backend = spawn(process.execPath, [path.join(import.meta.dirname, 'dist/server.js')], {
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
})
const agent = new Client({ name: 'playground', version: '1.0.0' }, { capabilities: { elicitation: {} } })

const step = (title) => console.log(`\n${title}\n`)
const show = (mark, text) => console.log(text.replace(/^/gm, `  ${mark} `))

agent.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  const confirm = !params.message.includes('deleteTask')
  const lines = params.message.split('\n')
  const start = lines.length > 8 ? [...lines.slice(0, 7), `  (${lines.length - 7} more rows)`] : lines
  show('?', `${start.join('\n')}\n\nThe user says ${confirm ? 'yes' : 'no'}.`)
  return { action: 'accept', content: { confirm } }
})

async function backendUrl() {
  for await (const line of readline.createInterface({ input: backend.stdout })) return line
  throw new Error('The backend ended before it listened.')
}

async function call(name, args, { isRefused = false } = {}) {
  show(
    '>',
    args.code ? `${name}${args.plan ? ', with plan: true' : ''}\n${args.code}` : `${name} ${JSON.stringify(args)}`,
  )
  const { content, isError = false } = await agent.callTool({ name, arguments: args })
  show('<', content[0].text)
  if (isError !== isRefused) throw new Error(`${name} ${isRefused ? 'was not refused' : 'failed'}.`)
  return content[0].text
}

try {
  const url = `${await backendUrl()}/v1`
  // An API this small would have every tool listed. Search mode is what a large one gets.
  const args = [path.join(skills, 'mcp/tasks/scripts/x-cli-serve.mjs'), '--mcp', '--tools', 'search', '--base-url', url]
  await agent.connect(new StdioClientTransport({ command: process.execPath, args }))
  const { tools } = await agent.listTools()

  step('1. The build made a skill of openapi.yaml. An agent connects to it over MCP.')
  show('<', tools.map(({ name }) => name).join(', '))

  step('2. The user says: "Erin has left. Give her open tasks to Ada." The agent searches.')
  await call('search', { query: 'list tasks, and assign a task' })

  async function lookAtBackend() {
    const task = await (await fetch(`${url}/tasks/t3`)).json()
    console.log(`\nThe backend has ${task.id} as ${task.assignee}'s.`)
  }

  step('3. One script does the whole job. The agent plans it first: reads are real, and writes are held.')
  const [plan] = /plan-\w+/.exec(await call('run_script', { code: HAND_OVER, plan: true }))
  await lookAtBackend()

  step('4. It applies the plan. That is more than 25 writes, so the user is asked, and sees the records.')
  const [run] = /run-\w+/.exec(await call('run_script', { apply: plan }))
  await lookAtBackend()

  step('5. The user says: "Erin is staying after all." The agent takes the run back.')
  await call('run_script', { code: `return undo('${run}')` })
  await lookAtBackend()

  step('6. The agent tries to delete a task. A rule in x-cli.config.ts has the user asked first.')
  await call('call', { id: 'deleteTask', arguments: { taskId: 't3' } }, { isRefused: true })
  await lookAtBackend()
  console.log(`The skills are in ${skills}. The dev script opens them in the inspector.`)
} finally {
  await agent.close()
  backend.kill()
}
