;;;; The one session, and the calls into it and out of it.

(in-package :cogspan)

(export '(cogspan-error no-output suppress-warnings echo-act-r-output turn-off-act-r-output))

(cffi:load-foreign-library
 (make-pathname :name "libcogspan-commands" :type #+darwin "dylib" #-darwin "so" :defaults *load-truename*))

(define-condition cogspan-error (simple-error) ()
  (:documentation "A fault in a model or a command, or something of ACT-R's that cogspan lacks."))

(defun fail (control &rest arguments)
  (error 'cogspan-error :format-control control :format-arguments arguments))

;;; Output

(defvar *echo* t)
(defvar *muted* '() "The channels whose output is dropped.")
(defvar *destinations* (list "model-trace" nil "command-trace" nil) "A stream or a path, from :v and :cmdt.")

(defun destination (channel)
  (second (member channel *destinations* :test 'equal)))

(defun (setf destination) (place channel)
  (setf (second (member channel *destinations* :test 'equal)) place))

(defun show (channel text)
  (let ((place (destination channel)))
    (cond ((member channel *muted* :test 'string=))
          ((streamp place) (write-string text place))
          (place (with-open-file (file place :direction :output :if-exists :append :if-does-not-exist :create)
                   (write-string text file)))
          (*echo* (format t "~&~a" text)))))

(defmacro no-output (&body body)
  `(let ((*muted* (cons "command-trace" *muted*))) ,@body))

(defmacro suppress-warnings (&body body)
  `(let ((*muted* (cons "warning-trace" *muted*))) ,@body))

(defun echo-act-r-output (&key (stream nil))
  (declare (ignore stream))
  (setf *echo* t))

(defun turn-off-act-r-output ()
  (setf *echo* nil))

;;; Calls out of the library. Nothing may unwind through it, so an exit waits until the command has returned.

(defvar *failure* nil "What ended a callback of the command in hand.")
(defvar *first-values* nil "Those of its first callback, of which the library keeps only one.")

(defun take-value (pointer)
  (declare (type cffi:foreign-pointer pointer))
  (when (cffi:null-pointer-p pointer)
    (fail "cogspan is out of memory."))
  (prog1 (read-value pointer 0)
    (cffi:foreign-funcall "free" :pointer pointer)))

(defun answer (request)
  (declare (type cffi:foreign-pointer request))
  (destructuring-bind (&optional subject &rest arguments)
      (read-items request (loop for index of-type index from 1
                                unless (char<= #\A (character-at request index) #\Z) return index))
    (flet ((is (letters) (and (char= (character-at request 1) (char letters 0))
                              (char= (character-at request 2) (char letters 1)))))
      (declare (inline is))
      (cond ((is "PRINT") (show subject (first arguments)) nil)
            ((is "POLL") nil)
            ((is "HAS")
             (let ((function (named-function subject)))
               (or (functionp function)
                   (and (symbolp function) (fboundp function) (not (macro-function function))))))
            (t (let ((values (multiple-value-list
                              (apply 'dispatch-apply (named-function subject) arguments))))
                 (setf *first-values* (or *first-values* values))
                 (first values)))))))

(cffi:defcallback answer :pointer ((request :pointer))
  (let ((reply (cffi:null-pointer)))
    (block contained
      (unwind-protect
           (handler-case
               (sb-sys:with-interrupts
                 (with-value-text (text (answer request))
                   (setf reply (cffi:foreign-funcall "strdup" :pointer text :pointer))))
             (serious-condition (condition) (setf *failure* condition)))
        (when (and (cffi:null-pointer-p reply) (not *failure*))
          (setf *failure* (make-condition 'cogspan-error :format-control "A callback left by a jump.")))
        (return-from contained)))
    reply))

;;; Calls into it

(defvar *session* (cffi:foreign-funcall "cogspan_open" :pointer (cffi:callback answer) :pointer))

(defun evaluate (name arguments)
  "NAME is a symbol, or a string if strings among the arguments stand for names. Also gives *FIRST-VALUES*."
  (let* ((*failure* nil)
         (*first-values* nil)
         (reply (with-value-text (call (cons name arguments))
                  (sb-sys:without-interrupts
                    (sb-sys:allow-with-interrupts
                      (take-value (cffi:foreign-funcall "cogspan_evaluate" :pointer *session*
                                                        :pointer call :pointer)))))))
    (destructuring-bind (succeeded result) reply
      (cond (*failure* (error *failure*))
            (succeeded (values result *first-values*))
            (t (fail "~a" result))))))
