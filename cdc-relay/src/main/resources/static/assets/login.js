// The login page. It leads on to the page that was asked for.
import {send, session} from './api.js';

const form = document.querySelector('form');
const problem = form.querySelector('.notice');
const enter = () => location.replace(`./${location.hash}`);

function complain(message) {
  problem.textContent = message;
  problem.hidden = false;
}

form.onsubmit = event => {
  event.preventDefault();
  send('login', new URLSearchParams(new FormData(form))).then(enter, error => complain(error.message));
};

try {
  const {user, loginConfigured} = await session();
  if (user) {
    enter();
  } else if (!loginConfigured) {
    complain('Nobody can log in yet. Start the relay with spring.security.user.name and spring.security.user.password.');
  }
} catch (error) {
  complain(error.message);
}
form.querySelector('button').disabled = false;
