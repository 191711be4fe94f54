import type { IncomingMessage, ServerResponse } from 'node:http'
import type { CallContext, ServedSkill } from '@x-cli/runtime'
import { disconnectSignal } from '../host/disconnect.js'
import { notDescribed, route } from './gateway.js'
import type { Incoming, Outgoing } from './incoming.js'

type Listener = (req: IncomingMessage, res: ServerResponse, context?: CallContext) => Promise<void>

/** The gateway as a listener for Node's HTTP server. Whoever mounts it checks Host, Origin and tokens first. */
export function createGatewayListener(skill: ServedSkill, options: { maxBodyBytes?: number } = {}): Listener {
  return async (req, res, context = {}) => {
    const answer = route(skill.catalogue, incomingOf(req), options.maxBodyBytes)
    send(res, answer ? await answer({ signal: context.signal ?? disconnectSignal(res), ...context }) : notDescribed())
  }
}

export function incomingOf(req: IncomingMessage): Incoming {
  return {
    method: req.method ?? 'GET',
    target: req.url ?? '/',
    header: (name) => req.headers[name]?.toString(),
    // Refusing a large body must leave the socket open for the answer.
    body: req.iterator({ destroyOnReturn: false }),
  }
}

export function send(res: ServerResponse, { status, headers, text }: Outgoing): void {
  const closing = status === 413 && { connection: 'close' }
  res.writeHead(status, { ...headers, ...closing, 'content-length': Buffer.byteLength(text) }).end(text)
}
