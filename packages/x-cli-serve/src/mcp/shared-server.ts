// An SDK server costs far more to build than a call does, so all HTTP callers share one.
import { memoize } from '@x-cli/ir/records'
import { sendJson } from '../host/refusal.js'
import { encodeMessage, type Id } from '../rpc/message.js'
import { sendEvent } from './event-stream.js'
import type { Connect, Link, Outgoing, Post } from './generation.js'
import type { Service } from './service.js'

/** Returns what answers a request. Each goes in under a number of its own, since callers' ids collide. */
export function shareServer(service: Service, connect: Connect): (post: Post) => Promise<void> {
  const waiting = new Map<Id | undefined, Post>()
  let lastId = 0
  const link: Link = {
    callerOf: (id) => waiting.get(id)?.caller,
    send(message, relatedRequestId) {
      const isAnswer = message.method === undefined
      const id = isAnswer ? message.id : relatedRequestId
      const post = waiting.get(id)
      if (!post) return
      if (isAnswer) {
        waiting.delete(id)
        finish(post, message)
      } else if (post.req.headers.accept?.includes('text/event-stream')) sendEvent(post.res, message)
    },
  }
  // A server's name and instructions are fixed, so a rebuilt skill gets a new one.
  const connectionFor = memoize(() => connect(service, link))

  return async (post) => {
    const connection = await connectionFor(service.skill.catalogue)
    if (post.res.closed) return
    const id = ++lastId
    waiting.set(id, post)
    try {
      connection.receive({ ...post.message, id })
      await new Promise((resolve) => post.res.on('close', resolve))
    } finally {
      // The caller left before the answer came.
      if (waiting.delete(id)) {
        connection.receive({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } })
      }
    }
  }
}

function finish({ res, message: { id } }: Post, answer: Outgoing): void {
  if (res.headersSent) {
    sendEvent(res, { ...answer, id })
    res.end()
  } else sendJson(res, 200, encodeMessage({ ...answer, id }))
}
