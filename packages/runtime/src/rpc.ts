export * from './doors/rpc/message.js'
export * from './doors/rpc/methods.js'
