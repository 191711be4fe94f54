import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from './support/backend.js'
import { x } from './support/commands.js'
import { repoRoot, scratch } from './support/files.js'

const calling = (...calls) => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([name, args], at) => ({
    id: `call_${at}`,
    type: 'function',
    function: { name, arguments: args },
  })),
})

test('the function-calling example runs what a model asks for, and lets it mend a bad call', async () => {
  const cwd = scratch()
  fs.cpSync(path.join(repoRoot, 'examples/function-calling'), cwd, { recursive: true })
  await x(['emit'], { cwd, reject: true })
  const notes = execa(process.execPath, ['backend.mjs'], { cwd, env: { PORT: '0' }, reject: false })
  onTestFinished(() => void notes.kill())
  const notesUrl = String(await once(notes.stdout, 'data')).trim()

  const turns = [
    calling(['notes__post__notes', '{"body":{"text":'], ['notes__post__notes', '{"body":{}}']),
    calling(['notes__post__notes', '{"body":{"text":"milk","tag":null},"_select":null}']),
    calling(['notes__get__notes', '{"tag":null,"_select":["text"]}']),
    { role: 'assistant', content: 'You need milk.' },
  ]
  const model = await backend(() => ({ json: { choices: [{ message: turns.shift() }] } }))
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: 'test', OPENAI_MODEL: 'scripted' }
  const { stdout } = await execa(process.execPath, ['agent.mjs', 'Note milk', '--base-url', notesUrl], { cwd, env })
  expect(stdout).toBe('You need milk.')

  const { tools, messages } = JSON.parse(model.seen.at(-1).text)
  expect(tools.map((tool) => [tool.function.name, tool.function.strict])).toEqual([
    ['notes__get__notes', true],
    ['notes__post__notes', true],
  ])
  const [broken, incomplete, added, listed] = messages
    .filter(({ role }) => role === 'tool')
    .map(({ content }) => JSON.parse(content))
  expect(broken.error.message).toContain('JSON')
  expect(incomplete.error.message).toContain('body.text is required')
  expect(added.data).toEqual({ id: 1, text: 'milk' })
  expect(listed.data).toEqual([{ text: 'milk' }])
})
