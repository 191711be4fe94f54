import { Client as ModernClient } from '@modelcontextprotocol/client'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createMcpSession } from './session.js'

const form = (message) => ({ message, requestedSchema: { type: 'object', properties: { yes: { type: 'boolean' } } } })
const YES = { action: 'accept', content: { yes: true } }

/** Calls a tool that asks these questions and returns the answers. */
async function answersTo(questions, { modern, elicitation, answer }) {
  const call = async (_name, _args, { elicit }) => {
    const data = []
    for (const question of questions()) data.push((await elicit?.(question)) ?? 'cannot ask')
    return { envelope: { data, error: null, meta: {} } }
  }
  const ir = { name: 'a', title: 'A', version: '1', endpoints: {}, domains: [], cli_tools: [], workflows: [] }
  const catalogue = { ir, find: () => {}, tools: () => [], call }
  const session = createMcpSession({ skill: { catalogue, onChange: () => () => {} } }, (sent) =>
    transport.onmessage(sent),
  )
  const transport = {
    start: async () => {},
    close: () => session.close(),
    send: async (message) =>
      void session.receive(message).then((response) => response && transport.onmessage(response)),
  }
  const info = { name: 'test', version: '1' }
  const options = { capabilities: { elicitation } }
  const client = modern
    ? new ModernClient(info, { ...options, versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new Client(info, options)
  if (answer && modern) client.setRequestHandler('elicitation/create', answer)
  else if (answer) client.fallbackRequestHandler = async (request) => answer(request)
  await client.connect(transport)
  onTestFinished(() => client.close())
  return JSON.parse((await client.callTool({ name: 'ask' })).content[0].text).data
}

describe.each([false, true])('a client of 2026-07-28: %s', (modern) => {
  test('is asked each question once, and each answer goes to its own question', async () => {
    const asked = []
    const answer = ({ params }) => (asked.push(params.message) === 1 ? YES : { action: 'decline' })
    const page = () => ({ mode: 'url', message: 'Log in', url: `http://127.0.0.1/${Math.random()}`, key: 'login' })
    const elicitation = { form: {}, url: {} }
    expect(await answersTo(() => [form('Delete?'), page()], { modern, elicitation, answer })).toEqual([
      YES,
      { action: 'decline' },
    ])
    expect(asked).toEqual(['Delete?', 'Log in'])
  })

  test('is not asked in a way that it did not declare', async () => {
    const questions = () => [{ mode: 'url', message: 'Log in', url: 'http://127.0.0.1/' }, form('Delete?')]
    expect(await answersTo(questions, { modern })).toEqual(['cannot ask', 'cannot ask'])
    expect(await answersTo(questions, { modern, elicitation: {}, answer: () => YES })).toEqual(['cannot ask', YES])
  })
})

test('a client that knows no such method cannot ask, and one that fails has not agreed', async () => {
  const questions = () => [form('Delete?')]
  expect(await answersTo(questions, { elicitation: {} })).toEqual(['cannot ask'])
  const answer = () => Promise.reject(new Error('The dialog broke.'))
  expect(await answersTo(questions, { elicitation: {}, answer })).toEqual([{ action: 'cancel' }])
})
