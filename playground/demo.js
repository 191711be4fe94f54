// Does what an agent does: starts the built skill's MCP server, and calls the backend through it.
import { spawn } from 'node:child_process'
import path from 'node:path'
import readline from 'node:readline'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'

const skill = path.join(import.meta.dirname, 'dist/skills/mcp/tasks')
const runtime = path.join(skill, 'scripts/x-cli-serve.mjs')

const backend = spawn(process.execPath, [path.join(import.meta.dirname, 'dist/server.js')], {
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
})
const agent = new Client({ name: 'playground', version: '1.0.0' })

async function backendUrl() {
  for await (const line of readline.createInterface({ input: backend.stdout })) return line
  throw new Error('The backend ended before it listened.')
}

async function call(name, args) {
  console.log(`\n> ${name} ${JSON.stringify(args)}`)
  const { content } = await agent.callTool({ name, arguments: args })
  const envelope = JSON.parse(content[0].text)
  if (envelope.error) throw new Error(`${name} failed: ${envelope.error.message}`)
  return envelope
}

try {
  const url = await backendUrl()
  console.log(`\nThe backend listens on ${url}.`)
  const args = [runtime, '--mcp', '--base-url', `${url}/v1`]
  await agent.connect(new StdioClientTransport({ command: process.execPath, args }))
  const { tools } = await agent.listTools()
  console.log(`x-cli-serve offers ${tools.length} tools over MCP: ${tools.map(({ name }) => name).join(', ')}.`)

  const created = await call('createTask', { body: { title: 'Try x-cli' } })
  console.log(`  ${created.meta.status} ${JSON.stringify(created.data)}`)
  for (const { method, path, args = {} } of created.relates) {
    console.log(`  next: ${method} ${path} ${JSON.stringify(args)}`)
  }

  // A workflow: one call runs the CLI tool, writes its answer in a comment, and marks the task done.
  const finished = await call('finish_task', { taskId: created.data.id })
  console.log(`  ${JSON.stringify(finished.data)}`)

  console.log(`\nThe skills are in ${path.dirname(path.dirname(skill))}. The dev script opens them in the inspector.`)
} finally {
  await agent.close()
  backend.kill()
}
