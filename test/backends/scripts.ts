import { expect } from 'vitest'
import { envelopeOf, mcpClient } from '../support/commands.js'
import { measureListings } from './listings/measure.js'

/** Resolves to a function that runs a script over MCP, and gives its envelope. */
export async function connectScripts(skill, flags, env = {}) {
  const limits = ['--script-timeout', '500', '--max-reply-chars', '10000000']
  const client = await mcpClient(skill, [...flags, '--scripts', ...limits], { env })
  return async (code, more) =>
    envelopeOf(
      await client.callTool({ name: 'run_script', arguments: { code, ...more } }, undefined, { timeout: 500_000 }),
    )
}

/** Prints the counts. Fails if a listing is wrong, or if fewer than `whole` are whole. */
export async function expectListings(listings, run, { whole }) {
  const result = await measureListings(listings, run)
  const counts = Object.entries(result).map(([verdict, { length }]) => `${length} ${verdict}`)
  console.log(`Listings: ${counts.join(', ')}`)
  expect(result.wrong).toEqual([])
  expect(result.whole.length, JSON.stringify(result.refused, null, 2)).toBeGreaterThanOrEqual(whole)
}
