import { plainClient, range } from './measure.js'

export async function seedJupyter(url, token) {
  const send = plainClient(`${url}/api`, { authorization: `token ${token}` })
  await send('PUT', '/contents/notes', { type: 'directory' })
  for (const n of range(30)) {
    const file = { type: 'file', format: 'text', content: 'line\n'.repeat(n) }
    await send('PUT', `/contents/notes/note${n}.${n % 3 ? 'txt' : 'md'}`, file)
  }
  await send('POST', '/contents/notes/note1.txt/checkpoints')
  await send('POST', '/sessions', { path: 'work.ipynb', name: 'work', type: 'notebook' })
}

/** Jupyter pages nothing, so one reply is the truth. */
export function listJupyter(url, token) {
  const send = plainClient(`${url}/api`, { authorization: `token ${token}` })
  return [
    { route: 'GET /api/sessions', readTruth: () => send('GET', '/sessions') },
    { route: 'GET /api/kernels', readTruth: () => send('GET', '/kernels') },
    {
      route: 'GET /api/contents/{path}',
      args: { path: 'notes' },
      readTruth: async () => (await send('GET', '/contents/notes')).content,
    },
    {
      route: 'GET /api/contents/{path}/checkpoints',
      args: { path: 'notes/note1.txt' },
      readTruth: () => send('GET', '/contents/notes/note1.txt/checkpoints'),
    },
  ]
}
