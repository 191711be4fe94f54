import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { InputError } from '@x-cli/util'
import { InvalidArgumentError } from 'commander'

export function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new InvalidArgumentError('A port is a number up to 65535.')
}

/** Resolves to the server's origin. Without a port, it takes a free one. */
export async function listenLocally(server: Server, port = 0): Promise<string> {
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: Error) => {
    throw new InputError(`${error.message}. Choose another --port.`)
  })
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}
