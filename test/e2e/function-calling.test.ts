import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { x } from '../support/commands.js'
import { repoRoot, scratch } from '../support/files.js'

const calling = (...calls) => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([name, args], at) => ({
    id: `call_${at}`,
    type: 'function',
    function: { name, arguments: args },
  })),
})

/** Runs the example with a model that says these things in turn, and gives what that model was sent. */
async function converse(turns, more = {}) {
  const cwd = scratch()
  fs.cpSync(path.join(repoRoot, 'examples/function-calling'), cwd, { recursive: true })
  await x(['emit'], { cwd, reject: true })
  const notes = execa(process.execPath, ['backend.mjs'], { cwd, env: { PORT: '0' }, reject: false })
  onTestFinished(() => void notes.kill())
  const notesUrl = String(await once(notes.stdout, 'data')).trim()

  const messages = [...turns, { role: 'assistant', content: 'You need milk.' }]
  const model = await backend(() => ({ json: { choices: [{ message: messages.shift() }] } }))
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: 'test', OPENAI_MODEL: 'scripted', ...more }
  const { stdout } = await execa(process.execPath, ['agent.mjs', 'Note milk', '--base-url', notesUrl], { cwd, env })
  expect(stdout).toBe('You need milk.')
  const sent = JSON.parse(model.seen.at(-1).text)
  return {
    tools: sent.tools.map((tool) => tool.function),
    answers: sent.messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
  }
}

test('the function-calling example runs what a model asks for, and lets it mend a bad call', async () => {
  const { tools, answers } = await converse([
    calling(['notes__post__notes', '{"body":{"text":'], ['notes__post__notes', '{"body":{}}']),
    calling(['notes__post__notes', '{"body":{"text":"milk","tag":null},"_select":null}']),
    calling(['notes__get__notes', '{"tag":null,"_select":["text"]}']),
  ])
  expect(tools.map(({ name, strict }) => [name, strict])).toEqual([
    ['notes__get__notes', true],
    ['notes__post__notes', true],
  ])
  const [broken, incomplete, added, listed] = answers
  expect(broken).toContain('JSON')
  expect(incomplete).toContain('body.text is required')
  expect(added).toContain('{"text":"milk","id":1}')
  expect(listed).toContain('[{"text":"milk"}]')
})

test('with functions-search.json, the model finds an operation and does the job in a script', async () => {
  const code = "await api['POST /notes']({ body: { text: 'milk' } })\nreturn (await api['GET /notes']({})).length"
  const turns = [calling(['search', '{"query":"add a note"}']), calling(['run_script', JSON.stringify({ code })])]
  const { tools, answers } = await converse(turns, { FUNCTIONS: 'functions-search.json' })
  const names = ['search', 'describe', 'read', 'call', 'run_script', 'run_readonly_script']
  expect(tools.map(({ name }) => name)).toEqual(names)
  expect(answers[0]).toMatch(/^\w+ \(POST\)/)
  expect(answers[1]).toMatch(/^1\n/)
})
