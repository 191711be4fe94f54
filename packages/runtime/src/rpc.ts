export * from './doors/rpc/answer.js'
export * from './doors/rpc/message.js'
