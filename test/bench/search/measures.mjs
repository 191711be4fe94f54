// Each measure gives one number from 0 to 1 for each query, task or step of a set.
const route = ({ method, path }) => `${method} ${path}`

async function each(items, measure) {
  const values = []
  for (const item of items) values.push(await measure(item))
  return values
}

/** Whether a right operation is among the first `count`. `find` gives the operations for a query, best first. */
export const hits = (queries, find, count) =>
  each(queries, async ({ query, answers }) =>
    Number((await find(query)).slice(0, count).some((found) => answers.includes(route(found)))),
  )

/** The share of each task's steps that are among the first ten. */
export const recall = (tasks, find) =>
  each(tasks, async ({ query, steps }) => {
    const found = (await find(query)).slice(0, 10).map(route)
    return steps.filter((step) => found.includes(step)).length / steps.length
  })

/** Whether the step that truly follows is among the first ten relates. */
export function nextSteps(tasks, ir) {
  const ids = new Map(Object.values(ir.endpoints).map((endpoint) => [route(endpoint), endpoint.id]))
  const offered = (step) => ir.relates[ids.get(step)]?.filter(({ finder }) => finder !== 'only').slice(0, 10) ?? []
  return tasks.flatMap(({ steps }) =>
    steps.slice(1).map((next, at) => Number(offered(steps[at]).some(({ id }) => id === ids.get(next)))),
  )
}
