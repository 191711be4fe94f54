// The shell client on the large document, from spawn to exit.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { largeSkill, sampleCall, startBackend } from '../calls.mjs'
import { runNode, STATE_FOLDER } from '../processes.mjs'
import { row, time } from '../report.mjs'
import { turnAbout } from '../turns.mjs'

export async function shell(bench) {
  const [skill, backend] = [await largeSkill(bench), await startBackend()]
  const sample = sampleCall(skill.ir)
  const values = Object.entries(sample.args).map(([name, value]) => `${name}=${value}`)
  const { summary, short_name: name } = skill.ir.endpoints[sample.id]
  const api = (words, expected) => async () => {
    const client = path.join(skill.dir, 'scripts/api.mjs')
    const { ms, stdout } = await runNode([client, ...words, '--base-url', backend.url], bench.scratch)
    assert.ok(stdout.includes(expected), stdout)
    return { ms }
  }
  const call = api(['call', name, ...values], sample.target)
  const search = api(['search', summary || sample.path], name)
  const bare = async () => ({ ms: (await runNode(['-e', '0'], bench.scratch)).ms })
  const firstCall = () => {
    fs.rmSync(path.join(bench.scratch, STATE_FOLDER), { recursive: true, force: true })
    return call()
  }
  const [node, called, searched] = await turnAbout([bare, call, search], { rounds: 21 })
  const [nodeAgain, first] = await turnAbout([bare, firstCall], { rounds: 7 })
  const beside = ({ ms }) => ({ name: '`node -e 0`', value: ms })
  return [
    row(`${skill.document.name}: a whole \`api.mjs call\``, time, called.ms, { against: beside(node), maxRatio: 4 }),
    row('↳ the first, with no bytecode yet', time, first.ms, { against: beside(nodeAgain) }),
    row('↳ a whole `api.mjs search`', time, searched.ms, { against: beside(node), maxRatio: 5 }),
  ]
}
