import { expect, test } from 'vitest'
import { openBoard } from '../../../../test/support/board.js'

test('a refusal gives a tool its short name, in a call and in a script', async () => {
  const { call, run } = await openBoard({ exclude: ['deleteTask'] })
  const replies = [
    await call('DELETE /tasks/{id}', { id: 't1' }),
    await call('getTask', {}),
    await run("await api.getTask(JSON.parse('{}'))"),
  ]
  expect(replies.map(({ error }) => error.message)).toEqual([
    expect.stringContaining('does not allow "deleteTask"'),
    ...Array(2).fill(expect.stringContaining('Invalid arguments for getTask:')),
  ])
})
