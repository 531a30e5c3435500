import type {WebSocketRoute} from 'playwright';
import type {SocketMessage} from './network-record.js';

/** Plays the server's part of a recorded socket. Each reply waits for the message that it followed. */
export class SocketReplay {
  #position = 0;
  #phase = 0;
  /** Messages of the page that have yet to be paired with recorded ones. */
  #unpaired = 0;

  constructor(
    private readonly socket: WebSocketRoute,
    private readonly messages: SocketMessage[],
  ) {
    socket.onMessage(() => {
      this.#unpaired++;
      this.#play();
    });
  }

  enterPhase(phase: number): void {
    this.#phase = phase;
    this.#unpaired = 0;
    this.#play();
  }

  #play(): void {
    for (; ; this.#position++) {
      const next = this.messages[this.#position];
      if (!next || next.phase > this.#phase) return;
      if (next.from === 'server') this.socket.send(next.data);
      else if (next.phase < this.#phase) continue;
      else if (this.#unpaired > 0) this.#unpaired--;
      else return;
    }
  }
}
