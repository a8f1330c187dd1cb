import { render } from 'preact';
import { App } from './shell/app.js';
import './styles/tokens.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/shadows.css';

render(<App />, document.body);
