<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

/**
 * Spanish strings.
 *
 * @package    local_elatutor
 * @copyright  2026 ELA Tutor contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$string['account_content'] = 'contenido de los cursos';
$string['account_records'] = 'expedientes de estudiantes';
$string['action_console'] = 'Abrir la consola';
$string['action_off'] = 'Desactivar el tutor';
$string['action_on'] = 'Activar el tutor';
$string['completeprofiles'] = 'Completar los perfiles de las cuentas del tutor';
$string['connect'] = 'Conectar ELA Tutor';
$string['connect_button'] = 'Conectar y mostrar los tokens';
$string['connect_desc'] = 'Se habilitan los servicios web y el protocolo REST, y se crean dos cuentas que no pueden iniciar sesión, cada una con su rol y su token. Una lee el contenido de los cursos y la otra, los expedientes de los estudiantes. Ninguna ve actividades ni calificaciones ocultas. Al repetir este paso se restaura lo que falte y se conservan los tokens.';
$string['connect_done'] = 'Moodle está listo. Entregue estas líneas a quien administre el tutor, con el mismo cuidado que una contraseña. Podrá comprobar la conexión con <code>ela doctor</code>.';
$string['elatutor:manage'] = 'Activar o desactivar el tutor y abrir su consola';
$string['elatutor:readrecords'] = 'Leer material restringido, accesos, entregas, actividad registrada y preguntas, intentos y resultados de cuestionario para el tutor';
$string['elatutor:viewconsole'] = 'Abrir la consola del tutor, sin modificar el curso';
$string['isoff'] = 'El tutor está desactivado en este curso. Al activarlo, leerá el material y la lista de participantes, y los estudiantes encontrarán su chat en las páginas del curso y de las actividades.';
$string['ison'] = 'El tutor está activado en este curso. Los estudiantes encuentran su chat en las páginas del curso y de las actividades, salvo durante un intento de cuestionario.';
$string['loading'] = 'El tutor se está cargando. Si no aparece, revisa tu conexión y vuelve a abrirlo.';
$string['locked'] = 'El tutor está en pausa mientras tengas un intento de cuestionario en curso. Recarga esta página cuando lo hayas enviado.';
$string['messageprovider:reply'] = 'Respuesta de un docente en el tutor';
$string['mobile_desc'] = 'Pregunta sobre el material del curso, practica o consulta tus entregas. El tutor es una IA y puede equivocarse.';
$string['mobile_tab'] = 'Tutor';
$string['notconnected'] = 'El tutor aún no está conectado a este sitio. Un administrador puede conectarlo en Administración del sitio > Extensiones > Extensiones locales.';
$string['noticefailed'] = 'El tutor no aceptó un aviso: {$a}';
$string['noticket'] = 'El tutor no está disponible para tu cuenta en este curso.';
$string['nourl'] = 'Introduzca primero la dirección del tutor.';
$string['pluginname'] = 'ELA Tutor';
$string['privacy:exported'] = 'Descomprime data.zip y abre index.html para leer lo que guarda el tutor.';
$string['privacy:metadata:core_message'] = 'El estudiante recibe una notificación cuando un docente responde en el tutor. No contiene ninguna parte de la conversación.';
$string['privacy:metadata:tutor'] = 'El tutor funciona en su propio servidor, que recibe y guarda datos personales para ayudar a cada estudiante. Puede transmitir algunos al modelo de lenguaje que haya elegido quien lo administra.';
$string['privacy:metadata:tutor:activity'] = 'Cuándo abrió el usuario cada actividad, usó un foro o hizo cualquier otra cosa en el curso, pero no lo que escribió, para que el tutor adapte sus planes de estudio y avise al profesorado de quién puede necesitar ayuda.';
$string['privacy:metadata:tutor:attempts'] = 'Los intentos de cuestionario que el usuario tiene en curso, para que el tutor permanezca cerrado durante un examen.';
$string['privacy:metadata:tutor:enrolments'] = 'Los cursos, roles y grupos del usuario, y las actividades que puede abrir.';
$string['privacy:metadata:tutor:identity'] = 'El ID, nombre de usuario, nombre, correo electrónico, idioma y zona horaria del usuario.';
$string['privacy:metadata:tutor:messages'] = 'Lo que el usuario escribe en el chat y la actividad que tiene abierta.';
$string['privacy:metadata:tutor:outcome'] = 'Si el usuario aprobó, suspendió o abandonó un curso terminado, para que el tutor aprenda qué señales indican que un estudiante necesita ayuda.';
$string['privacy:metadata:tutor:quizresults'] = 'El resultado del usuario en cada pregunta de cuestionario, cuando ya puede verlo, para que el tutor estime qué domina.';
$string['privacy:metadata:tutor:records'] = 'Los plazos, entregas, calificaciones, comentarios y actividades finalizadas del usuario.';
$string['privacy:notexported'] = 'El tutor no entregó sus datos, así que faltan en esta exportación. Solicita otra.';
$string['reply_body'] = 'Un docente ha respondido a tu pregunta en {$a}. Abre el tutor en el curso para leer la respuesta.';
$string['reply_subject'] = 'Tu docente ha respondido en el tutor';
$string['reportactivity'] = 'Avisar al tutor de los cursos con actividad nueva';
$string['role_desc'] = 'Lo tiene una de las cuentas de servicio web del tutor. La extensión ELA Tutor fija sus permisos. No lo asigne a personas.';
$string['senderasure'] = 'Transmitir un borrado al tutor';
$string['sendnotice'] = 'Enviar un aviso al tutor';
$string['switchqueued'] = 'El cambio se ha guardado, pero el tutor no lo ha confirmado. Moodle seguirá intentándolo.';
$string['unreachable'] = 'El tutor no responde en {$a->url} ({$a->fault}). Comprueba la dirección, que el tutor esté en marcha y que su ELA_ALLOWED_HOSTS incluya este nombre.';
$string['url'] = 'Dirección del tutor';
$string['url_desc'] = 'Por ejemplo, https://tutor.example.edu. Debe ser accesible tanto desde este servidor como desde los navegadores de los estudiantes. Guárdela y después <a href="{$a}">conecte el tutor</a>.';
$string['usernametaken'] = 'Otra cuenta ya tiene el nombre de usuario {$a}. Cámbielo y vuelva a intentarlo.';
$string['widget_close'] = 'Cerrar el tutor';
$string['widget_enlarge'] = 'Ampliar el panel';
$string['widget_language'] = 'es';
$string['widget_open'] = 'Pregunta al tutor';
$string['widget_panel'] = 'Tutor del curso';
$string['widget_shrink'] = 'Reducir el panel';
