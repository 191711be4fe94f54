import { expect, test } from 'vitest'
import { createCourse, followCourse } from './course.js'

const job = { code: 'for (const id of await api.list()) await api.write({ id })', apis: [] }
const request = (name, id) => JSON.stringify({ kind: 'call', name, args: { id } })
const held = (id) => ({ request: request('write', id), answer: { json: '{}', isStandIn: true } })
const steps = [{ request: request('list'), answer: { json: '[1,2,3]' } }, held(1), held(2), held(3)]

test.each([
  ['as in its rehearsal', '[1,2,3]', undefined, [1, 2, 3]],
  ['up to a failure', '[1,2,3]', 2, [1, 2]],
  ['only on request after another reply', '[1]', undefined, [1]],
])("a script's writes are made %s", async (_, listed, failing, expected) => {
  const [run, made] = [{}, []]
  const answer = followCourse(run, job, async (text) => {
    const { id } = JSON.parse(text).args
    if (id === undefined) return { json: listed }
    run.course = createCourse(job, steps)
    made.push(id)
    return { json: '{}', ...(id === failing && { failed: true }) }
  })
  await answer(request('list'))
  const { made: ahead = [] } = await answer(request('write', 1))
  expect([made, ahead.length]).toEqual([expected, expected.length - 1])
})
