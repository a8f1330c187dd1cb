import { render } from 'preact';
import { App } from './shell/app.js';
import { startRouting } from './shell/route.js';
import '@fontsource-variable/instrument-sans/wght.css';
import '@fontsource/instrument-serif/latin-400.css';
import '@fontsource/instrument-serif/latin-400-italic.css';
import './styles/tokens.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/shadows.css';

startRouting();
render(<App />, document.body);
