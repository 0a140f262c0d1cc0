import { Client, type Room } from 'colyseus.js';
import { ASK_FOR_SNAPSHOT, type Controls, encodeInput, INPUT, type PlayedTurn } from '../shared/protocol.js';
import type { Arena, News } from '../shared/rules.js';
import { Prediction } from './prediction.js';

export interface JoinOptions {
  name: string;
  /** Without it, any room with a free seat. */
  roomId?: string;
  /** Hears what the server has confirmed, so never a guess. */
  onNews?: (news: News) => void;
}

export interface Session {
  room: Room;
  prediction: Prediction;
  /** Call it once a tick. */
  play(controls: Controls): void;
}

export async function join(url: string, level: Arena, { name, roomId, onNews }: JoinOptions): Promise<Session> {
  const client = new Client(url);
  const room = await (roomId ? client.joinById(roomId, { name }) : client.joinOrCreate('arena', { name }));
  const prediction = new Prediction(level, room.sessionId);

  room.onMessage('snapshot', (baseline) => prediction.startFrom(baseline));
  room.onMessage('turn', (turn: PlayedTurn) => {
    const wasInStep = prediction.isInStep;
    for (const news of prediction.confirm(turn)) onNews?.(news);
    if (wasInStep && !prediction.isInStep) room.sendBytes(ASK_FOR_SNAPSHOT, new Uint8Array());
  });

  const play = (controls: Controls): void => {
    const input = prediction.advance(controls);
    if (input) room.sendBytes(INPUT, encodeInput(input));
  };
  return { room, prediction, play };
}
